"""Chinese forms. In a plain text 星期 is 周, and 一 is １ except as a weekday."""

from assistant.text.dates.forms import readers as read
from assistant.text.dates.forms.lengths import ANY_LENGTH_ZH, LENGTH_ZH, offset
from assistant.text.dates.parts import A_CUE, A_NEIGHBOUR, HOUR, NO_COUNT, NOTHING, THE_WHOLE_TEXT, Group, where

_MONTH = r"(?<!\d)(?P<month>\d\d?) ?"
_DAY = r"(?P<day>\d\d?) ?[日号]"
# The 下 of 看一下 and the 上 of 晚上 point to no other week.
_WHICH = "(?P<which>(?<![早晚马线网])上{1,3}|(?<!１)下{1,3}|这|(?<![版基日书])本)１?个?"
_WEEKDAY = rf"(?P<name>[一二三四五六日天]|[1-7](?![\d点:月号])){NO_COUNT}"
_HOUR = rf"(?<![\d第.]){HOUR} ?(?:点钟?|时(?![间候区]))"
_NOT_COUNTING = r"(?![\d次道题页篇章位件张块遍号天]|个(?!人)|组(?!会)|本书|分钟)"
_MINUTES = (
    r" ?(?:(?P<half>半)(?!个?小时)钟?|(?P<quarters>\d)刻钟?|整(?![理合改])"
    rf"|(?P<minute>\d\d?(?= ?分(?!钟))|\d\d{_NOT_COUNTING})(?: ?分(?:\d\d?秒)?)?)"
)
_AMOUNT = r"(?P<amount>１刻|\d\d?)分?钟?"

EARLY: list[Group] = [
    where(
        "历|正月|腊月|大年|月初|春节|除夕|七夕|元宵|清明|端午|中秋",
        (
            r"[农阴旧]历(?:[\d正腊]+月初?\d*[日号]?)?|(?:[正腊]月|大年)初?\d*|\d\d?月初[０-９]+(?![\d个点])",
            read.unreadable,
            NOTHING,
        ),
        (r"春节|除夕|七夕|(?:元宵|清明|端午|中秋)节?", read.unreadable, A_CUE),
    ),
    where(
        r"\d ?(?:年|月|号|日)",
        (r"(?<!\d)(?P<year>\d{4}|[2-4]\d(?=年\d\d?月)) ?年", read.date, NOTHING),
        (rf"{_MONTH}[月/.] ?{_DAY}", read.date, NOTHING),
        (rf"{_MONTH}月份?(?:(?P<day>\d\d?)(?![点时:分]){_NOT_COUNTING})?", read.date, NOTHING),
    ),
    where(
        r"\d ?(?:点|时)",
        # Hours go before lengths, so that 八点十分前 is not ten minutes ago.
        (rf"(?P<way>差){_AMOUNT}{_HOUR}", read.clock, NOTHING),
        (rf"{_HOUR}(?P<way>[差过]){_AMOUNT}", read.clock, NOTHING),
        (rf"{_HOUR}{_MINUTES}", read.clock, NOTHING),
        # 一点 is mostly "a little", and 三点建议 are three suggestions.
        (r"(?<![\d第早晚快慢多少好])(?P<hour>１)点(?![儿点钟])", read.clock, A_NEIGHBOUR),
        (rf"(?!１点(?!钟)){_HOUR}(?!建议|意见|要求|原因|想法|心得|儿)", read.clock, NOTHING),
    ),
    where(
        "周|月|季度|年",
        # 下周一起吃饭 and 这周天气 name no day.
        (r"(?:第(?P<nth>\d)|最后１)个周(?P<name>[一二三四五六日天])", read.nth_weekday, A_NEIGHBOUR),
        (rf"{_WHICH}周(?!一[起直定些样]|天[气天]|日[记报程志]){_WEEKDAY}", read.weekday, NOTHING),
        (rf"{_WHICH}(?P<unit>周末|周|月|季度)", read.stretch, NOTHING),
        (rf"(?<![每０-９])周{_WEEKDAY}", read.weekday, NOTHING),
        (
            r"(?<![每以之目提过])(?P<which>[前去今明后本来](?=年)|次(?=月)|(?=周末))(?P<unit>年|月|周末)",
            read.stretch,
            NOTHING,
        ),
    ),
    where(
        "旬|初|底|末|尾|\\0.{0,2}中|月中|年中|度中|１天",
        (
            r"(?<=\0)的?[月年]?(?P<edge>[上中下]旬|[初底末尾](?![稿试级层])|中(?=[前之以提的]|\W|$))",
            read.edge,
            A_NEIGHBOUR,
        ),
        (r"(?<=\0)的?(?P<edge>最后|第)１天", read.edge, A_NEIGHBOUR),
        (r"(?<![每\d])(?P<which>)(?P<unit>[月年]|季度)(?P<edge>[初底末尾中])(?![级层考午])", read.edge, NOTHING),
    ),
    where(
        "前天|后天|后日|今|明|昨",
        (
            r"(?P<name>(?<![以之目提然最今])大{0,2}[前后]天|[今明昨][天日儿]|(?<![以之])后日(?![常志记期])|[今明昨](?=[早晚晨夜]))",
            read.near,
            NOTHING,
        ),
    ),
    where(
        "元旦|劳动节|５１|国庆|圣诞",
        ("元旦节?", read.holiday(1, 1), A_CUE),
        (r"劳动节|(?<!\d)５１(?![\d分])", read.holiday(5, 1), A_CUE),
        ("国庆节?", read.holiday(10, 1), A_CUE),
        ("圣诞节?", read.holiday(12, 25), A_CUE),
    ),
    where(
        ANY_LENGTH_ZH,
        (rf"(?<![超不经])再?过{LENGTH_ZH}(?:[之以]?后)?", offset, NOTHING),
        (rf"{LENGTH_ZH}(?:左右)?(?P<way>[之以]?[前后内]|过后)", offset, NOTHING),
        (rf"(?P<way>提前|(?<=\0)的?前){LENGTH_ZH}", offset, A_NEIGHBOUR),
    ),
    where(
        r"\d ?(?:号|日)",
        (rf"(?<![\d第a-z]){_DAY}(?![楼馆床位厅桌]|线(?![上下])|门(?!诊)|房间|选手|电池)", read.date, A_NEIGHBOUR),
    ),
]

LATE: list[Group] = [
    where(
        "晨|早|午|晚|夜",
        (
            r"(?P<name>凌晨|清晨|１?大?早[上晨]|１大?早|[上中正下]午(?!茶)|午后|傍晚|[午半深]夜|晚[上间]|夜[里间晚])",
            read.half,
            NOTHING,
        ),
        (r"(?P<name>(?<=\0)[早晚晨夜](?![饭餐点自会读]|１[点些])|(?<!最)[早晚](?= ?\0))", read.half, A_NEIGHBOUR),
    ),
    where(
        "时间",
        (r"(?:北京|美国|美[东西]|东京|英国|太平洋)时间", read.unreadable, A_NEIGHBOUR),
    ),
    where(
        ANY_LENGTH_ZH,
        (LENGTH_ZH, offset, THE_WHOLE_TEXT),
    ),
]
