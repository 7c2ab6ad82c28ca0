"""Keys and passwords as people write them. Keys are built in parts, so that scanners do not take them for real."""

import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.text.masking import MASK, mask

TAIL = "a1B2c3D4" * 4
HEX = "0f1e2d3c" * 4


def examples(block):
    """One example a line, with ⏎ for a line break inside it."""
    lines = block.strip("\n").replace("TAIL", TAIL).replace("HEX", HEX).split("\n")
    return [line.replace("⏎", "\n") for line in lines]


# What stands between « and » must go, and nothing else.
SENTENCES = r"""
password: «sesame»
my secret password: «sesame»
password: «password1»
Password (old): «sesame», user: ann
**Password:** «sesame»
Password: `«sesame»`
(password: «sesame»)
password: «Ab(3x»
password: «it's4me»
password: «$uperS3cret»
password: «Passwört»
password: «ann.smith»
password: «MyPassword»
password: «[ab]cd»
password: «/ab/Cd12»
password: «a&b=12»
password = «secret»
pwd=«my_secret_word»
The password is «tiger99» now
The password is «sesame».
The wifi password is «marmalade» and the name is Attic
The password for the attic router is «Gl4cier&9».
Password for the printer: «sesame»
the new password will be «Zx9!kkLm22» soon
I changed the password to «tiger99»
The password that Bo gave me yesterday was «tiger99»
The password I picked, «Gl4cier!x», is long
Use «tiger99» as the password
password - «tiger99»
Password:⏎«tiger99»
the password is "«open the door»"
passphrase: «otter lamp violet engine»
my PIN is «482913»
The door code is «7305»
wifi pw: «Tr0ub4dor3»
user: ann, pass: «sesame»
mail: me@example.com / «Sup3rS3cret!»
login: ann / «tiger99»
API key: «TAIL»
my token is «ab12cd34ef»
The token for the build server is «TAIL»
me | wifi password | «sesame»
密码：«123456»，别忘了
**密码**：«１２３４５６»
密码是«tiger99»
密码是 «qingting»
密码是 «qingting» 别告诉别人
密碼為 «qingting»。
密码«tiger99»
把密码换成了 «Qw3rty!2026» ，终于能登录
密碼已經改成«qingting»了
密码是“«芝麻开门»”
用 «tiger99» 作为密码
账号密码：«admin/tiger99»
账号 ann / «tiger99»
服务器 root/«Tiger@99»
金鑰：«abcdefghij»
授权码是«QWERTYUIOPASDFGH»
提取码：«k3x9»
"""
SETTINGS = r"""
DB_PASSWORD=«a,b;c9»
export SMTP_PASS=«sesame»
export RELEASE_TOKEN=«mnopqrstuvwx»
SSHPASS=«sesame» sshpass -e ssh -p 2222 attic
PGPASSWORD=«my_secret_word» psql
DB_PASSWORD_PROD=«tiger99»
AWS_SECRET_ACCESS_KEY=«TAIL»
MAPS_KEY=«TAIL»
ENV DB_PASSWORD «sesame»
password = «sesame»
password = '«open the door»'
password: str = "«sesame»"
os.environ["DB_PASSWORD"] = "«sesame»"
connect(user="ann", password="«sesame»")
if password == "«sesame»":
source.setPassword("«sesame»");
define('DB_PASSWORD', '«sesame»');
'password' => '«sesame»',
{"password": "«open the door»", "user": "ann"}
{\"password\": \"«sesame»\"}
clientSecret: «sesame»
password: |⏎  «sesame»
- name: DB_PASSWORD⏎  value: «sesame»
<password>«sesame»</password>
<add key="Password" value="«sesame»" />
machine example.com login ann password «sesame»
machine example.com⏎  login ann⏎  password «sesame»
requirepass «sesame»
psk="«sesame»"
Server=db;Uid=ann;Pwd=«sesame»;Database=shop
host=db password=«sesame» dbname=shop
Authorization: Bearer «TAIL»
Authorization: Basic «YW5uOnNlc2FtZQ==»
X-Auth-Token: «abcdefghij»
Cookie: lang=en; sid=«ab12cd34»; Path=/
CREATE USER ann IDENTIFIED BY '«sesame»';
alter user 'ann'@'%' identified with caching_sha2_password by '«sesame»';
CREATE ROLE ann LOGIN PASSWORD '«sesame»';
SET PASSWORD FOR 'ann'@'%' = '«sesame»';
INSERT INTO users (name, password) VALUES ('ann', '«sesame»'), ('bo', '«tiger99»');
"""
COMMANDS = r"""
mysql -h db -P 3306 -u ann -p«sesame» shop
mysqldump -u ann \⏎  -p'«open the door»' shop
docker exec -it mysql mysql -uann -p«sesame»
sshpass -p «sesame» ssh -p 2222 attic
curl -u ann:«sesame» https://example.com
curl --user "ann:«sesame»" https://example.com
redis-cli -p 6379 -a «sesame» ping
docker login -u ann -p «sesame» example.com
mongosh -u ann -p «sesame»
unzip -P «sesame» a.zip
7z x -p«sesame» a.7z
sqlplus ann/«sesame»
htpasswd -bc users ann «sesame»
echo «sesame» | sudo -S reboot
echo "ann:«sesame»" | chpasswd
deploy --password «sesame» --verbose
deploy --token=«abcdefghij»
deploy --api-key «abcdefghij»
get(url, auth=("ann", "«tiger99»"))
"""
ADDRESSES = r"""
postgres://ann:«sesame»@localhost/db
postgres://ann:«a/b#c?d@e»@db/shop
amqp://ann:«12/ab»@queue
redis://:«sesame»@cache:6379
smtp://me@example.com:«sesame»@mail.example.com
https://ann:«p@ss»@example.com/@ann
https://«TAIL»@example.com/ann/notes.git
ann:«sesame»@tcp(db:3306)/shop
https://example.com/a?user=ann&password=«sesame»&page=2
https://example.com/a?token=«abcdefghij»
[map](https://example.com/a?key=«HEX»)
https://hooks.slack.com/services/«T01/B02/TAIL»
https://discord.com/api/webhooks/«1234/TAIL»
https://open.feishu.cn/open-apis/bot/v2/hook/«HEX»
https://api.telegram.org/«bot1234:TAIL»/getMe
"""
TABLES = r"""
| 密码 | «tiger99» |
| site | Password |⏎|---|---|⏎| bank | «sesame» |⏎⏎| a | b |
| Site | Admin password (old) | Note |⏎|--|--|--|⏎| [[a|b]] | «sesame» | x |⏎| - | - | - |⏎| c | «a\|b» | y |
Site | **PIN**⏎-|-⏎| bank | «4821» |
| 網站 | 登入密碼 |⏎|:-:|:-:|⏎| 銀行 | «芝麻開門» |
| Service | API key |⏎|--|--|⏎| maps | `«abcdefghij»` |
site,password,note⏎"a,b",«sesame»,x⏎c,«tiger99»,y
"""
HARMLESS = r"""
token: 2000
max_tokens=2000
token = lexer.next(text)
token, value = split_first(value)
password = getpass("Password: ")
print("password: " + password + "!")
password: str
password: Optional[str] = None
password: SecretStr
password: string;
self.token = token
self.password = chosen
password = new_password
password = form.cleaned_data["password"]
password = args.password
api_key = os.environ["API_KEY"]
secret = base64.b64encode(raw)
const token = await fetchToken();
connect(user=user, password=typed)
def login(user='', password='', account=''):
{ password: hashedPassword, name }
owner = pwd.getpwuid(0)[0]
fields = ["username", "password", "email"]
password VARCHAR(255) NOT NULL
| password | varchar(64) |
DB_PASSWORD=$DB_PASS
password: ${DB_PASSWORD}
password: "{{ vault_password }}"
password: <your password>
API_KEY=your_api_key_here
PASSWORD_FILE=/run/secrets/db1
PWD=/home/ann
EOS_TOKEN = "endoftext"
Authorization: Bearer $TOKEN
postgres://ann:${DB_PASS}@db/shop
mysql -u ann -p shop
mysql -p"$DB_PASS"
mkdir -p notes/2026
docker run -p 80:80 nginx
docker run --name mysql -p3306:3306 mysql
docker login --password-stdin example.com
sshpass -f secrets ssh -p 2222 attic
git@example.com:ann/notes2.git
http://localhost:8080/a@b
/root/backup2026
npm_config_registry_mirror_address
task-oriented-dialogue-systems-2
commit 3f4a9c0d1e2b3f4a9c0d1e2b3f4a9c0d1e2b3f4a
The password is hashed with a salt.
The password is hashed.
The password is wrong again
The password is compromised.
The password hash is SHA-256
Password: required
I forgot my password on Windows11
Send the password to everyone
- [ ] Renew the password #home
- [ ] Renew the password [[Bank2026]]
改密码 09:30-10:00
改密码 https://example.com/a1
Pin: version 2.10.4
pwd prints the folder
The secret is consistency.
First pass: parsing
密码学很有意思
token 是模型的最小单位
密码是 bcrypt 加密的
密码是 Django 生成的
密碼用 AES-256 加密
| Site | Password policy |⏎|--|--|⏎| bank | twelve letters |
| Password | Strength |⏎|--|--|
| Token | Meaning |⏎|--|--|⏎| IDENT | a name |
👩‍💻 at work
"""


@pytest.mark.parametrize(
    "example", [line for block in (SENTENCES, SETTINGS, COMMANDS, ADDRESSES, TABLES) for line in examples(block)]
)
def test_a_secret_goes_and_the_text_around_it_stays(example):
    masked = re.sub("«.*?»", MASK, example)
    assert mask(re.sub("[«»]", "", example)) == masked
    assert mask(masked) == masked


@pytest.mark.parametrize("text", examples(HARMLESS))
def test_code_and_study_notes_are_left_alone(text):
    assert mask(text) == text


@pytest.mark.parametrize(
    "start",
    [
        *("sk-", "sk-proj-", "sk_live_", "ghp_", "github_pat_", "glpat-", "xoxb-", "AKIA", "AIza", "hf_", "pplx-"),
        *("dop_v1_", "shpat_", "GOCSPX-", f"SG.{TAIL}.", "123456789:AA", f"eyJ{TAIL}.{TAIL}.", f"{HEX}."),
    ],
)
def test_a_key_is_known_by_its_shape(start):
    assert mask(f"用的是{start}{TAIL}，别外传") == f"用的是{MASK}，别外传"


@pytest.mark.parametrize("kind", ["RSA PRIVATE KEY", "PGP PRIVATE KEY BLOCK"])
def test_a_private_key_goes_whole(kind):
    assert mask(f"a\n-----BEGIN {kind}-----\n{TAIL}\n-----END {kind}-----\nb") == f"a\n{MASK}\n\n\nb"


@pytest.mark.parametrize("form", ["token={} next", 'token: "{}" next', "Authorization: Bearer {}"])
def test_a_very_long_secret_goes_whole(form):
    assert mask(form.format(TAIL * 100)) == form.format(MASK)


@pytest.mark.parametrize("unseen", ["\x00", "\x1b", "\u202e", "\u200b", "\u200d", "\u00ad", "\ufeff"])
def test_an_invisible_character_hides_no_secret(unseen):
    assert mask(f"İ pass{unseen}word: ses{unseen}ame\nsk{unseen}-{TAIL}") == f"İ password: {MASK}\n{MASK}"


PARTS = [
    *(
        "password",
        "token",
        "密码",
        "是",
        " is ",
        ": ",
        "=",
        " ",
        "\n",
        '"',
        "'",
        "sk-",
        TAIL,
        "好",
        "tiger99",
        "sesame",
    ),
    *("|", "|--|--|", ",", "(", ")", "://", ":", "@", " / ", "mysql ", " -p", "\u200b", "\r", MASK),
]


@given(st.lists(st.sampled_from(PARTS), max_size=30))
def test_masking_keeps_the_lines_and_once_is_enough(parts):
    text = "".join(parts)
    assert mask(text).count("\n") == text.count("\n")
    assert mask(mask(text)) == mask(text)


def documented(heading):
    """The examples in the table under a heading of the docs."""
    section = (Path(__file__).parent.parent / "docs/secrets.md").read_text("utf-8").split(f"## {heading}\n")[1]
    rows = [line for line in section.split("\n## ")[0].split("\n") if line.startswith("|")]
    return re.findall("`(.+?)`", "\n".join(rows))


def test_the_docs_say_what_is_masked_and_what_is_not():
    whole = [example for example in documented("What is masked") if MASK in example]
    assert whole and [mask(example.replace(MASK, "tiger99tiger99")) for example in whole] == whole
    kept = documented("What is left alone") + documented("What masking cannot catch")
    assert kept and [mask(example) for example in kept] == kept
