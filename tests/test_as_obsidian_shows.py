"""Plugins' fields, inline markup, lists without boxes, and Traditional Chinese."""

from datetime import date

import pytest

from assistant.vault.inline import words
from assistant.vault.task_sentences import intentions
from tests.test_daily_note_names import found, stored
from tests.test_task_lines import read, tasks_in


@pytest.mark.parametrize(
    "line",
    [
        *("Ring the vet @10:00", "Ring the vet ⏰ 09:00", "Ring the vet (@2026-03-31 09:00)"),
        *("Ring the vet ⏰ 2026-03-31 09:00", "9:00am - 10:00am Ring the vet", "09:00~10:00 Ring the vet"),
        *("09:00-10:00Ring the vet", "Ring the vet 14:00-14:30", "Ring the vet (16:45)", "22:25:30 Ring the vet"),
        *('<font color="#00f">Ring the vet</font>', "Ring <mark>the</mark><br>vet", "_Ring_ the [[Pets/vet]]"),
        *("Ring the ~~doctor~~ vet", "21:05\n\tRing the vet"),
    ],
)
def test_clocks_and_markup_are_no_part_of_a_title(line):
    assert read(f"- [ ] {line}") == [("open", "Ring the vet")]


@pytest.mark.parametrize(
    "title", ["Read Mark 4:12", "Read Mark 4:12-5:20", "Return List<int>", "Pay $5 or $10", "Fix a_b_c"]
)
def test_what_only_resembles_them_stays(title):
    assert read(f"- [ ] {title}") == [("open", title)]


def test_code_keeps_its_marks():
    assert words("Call `__init__` and `<b>` *twice*") == "Call __init__ and <b> twice"


@pytest.mark.parametrize(
    ("field", "name"),
    [
        *(("📅  2026-04-03", "due"), ("📅 [[2026-04-03]]", "due"), ("⏳\u00a02026-04-03", "planned")),
        *(("✅ [[2026-04-03]]", "closed"), ("@due(2026-04-03)", "due"), ("@{2026.04.03}", "due")),
        *(("\n      📅 2026-04-03", "due"), ("(@2026-04-03 09:00)", "planned")),
    ],
)
def test_a_date_is_read_in_every_form(field, name):
    assert [(t.text, t.dates) for t in tasks_in(f"- [ ] Post it {field}")] == [("Post it", {name: date(2026, 4, 3)})]


def test_a_wrapped_title_is_one_but_a_remark_or_a_childs_date_is_no_part_of_it():
    text = "- [ ] Box the lamp and\n      post it 📅 2026-04-03\n"
    text += "- [ ] Pack\n  The tape is in the shed.\n\t- [ ] Maps 📅 2026-04-05"
    assert [(task.text, [day.day for day in task.dates.values()]) for task in tasks_in(text)] == [
        ("Box the lamp and post it", [3]),
        ("Pack", []),
        ("Maps", [5]),
    ]


def test_a_board_gives_its_own_date_format():
    board = "---\nkanban-plugin: board\n---\n- [ ] Logo @{03/04/2026}\n\n"
    board += '%% kanban:settings\n```\n{"date-format":"DD/MM/YYYY"}\n```\n%%'
    assert tasks_in(board)[0].dates == {"due": date(2026, 4, 3)}


@pytest.mark.parametrize(
    ("text", "tasks"),
    [
        ("## Jobs\n\t- [x] Buy grout\n\t- [ ] Tile the porch", [("done", "Buy grout"), ("open", "Tile the porch")]),
        ("- 14:00 Done: mend the tap\n- 15:00:20 TODO buy ink", [("done", "mend the tap"), ("open", "buy ink")]),
        (
            "Before the trip:\n- Car\n\t- ~~Check the oil~~\n\t~~- Fill the tank~~\n\t- Pump the tyres",
            [("done", "Check the oil"), ("done", "Fill the tank"), ("open", "Pump the tyres")],
        ),
        ("Options:\n- ~~Take the train~~\n- Take the bus", []),
        ("## Todo\nHow my boxes of paper are sorted:\n- Red holds bills\n- Blue holds letters", []),
        ("## Todo\nI keep my papers in three boxes, and this is what each holds:\n- Red holds bills", []),
        ("# Todo\n### Garden\n- Rake\n## Closing thoughts\n- A calm day", [("open", "Rake")]),
        ("## Todo\n- Work\n\t- Send the rota\n\t\t- it was late last time", [("open", "Send the rota")]),
        ("completed:: 2026-03-01", []),
        ("- 進行中：整理相簿\n## 明日計畫\n- 練習聽力", [("doing", "整理相簿"), ("plan_tomorrow", "練習聽力")]),
        (
            "一、今日完成情况\n- 博客：换了主题，发到线上了\n- 博客：想加个评论区\n- 论文：看了一半\n"
            "- 服务器又出问题了\n"
            "- 室友说他写完了",
            [("done", "博客：换了主题，发到线上了")],
        ),
        (
            "## Done today\n- Blog: moved it to the new host\n- Blog: could use comments",
            [("done", "Blog: moved it to the new host")],
        ),
    ],
    ids=range(12),
)
def test_lists_are_read_for_what_they_say(text, tasks):
    assert read(text) == tasks


@pytest.mark.parametrize(
    ("line", "jobs"),
    [
        ("明日工作计划：退款接口联调，月报发掉，背五十个单词", ["退款接口联调", "月报发掉", "背五十个单词"]),
        ("待办：洗车、理发、交电费", ["洗车", "理发", "交电费"]),
        ("Tomorrow: wash the car, ring Ada, and then post the keys", ["wash the car", "ring Ada", "post the keys"]),
        ("Tomorrow: buy eggs, milk and flour", ["buy eggs, milk and flour"]),
        ("TODO: ring Ada, because she leaves on Monday", ["ring Ada, because she leaves on Monday"]),
        ("明日计划：如果不下雨，去爬山，争取中午回来", ["如果不下雨，去爬山，争取中午回来"]),
        ("明日计划：给小周、小吴发邮件", ["给小周、小吴发邮件"]),
        ("未完成–博客：换主题，加评论区", ["博客：换主题，加评论区"]),
        ("已完成–部署，花了两小时", ["部署，花了两小时"]),
    ],
)
def test_commas_part_jobs_but_not_a_job_from_a_remark(line, jobs):
    assert [text for _, text in read(f"- {line}")] == jobs


def test_finishing_one_of_a_list_leaves_the_others(world):
    world.write("2026-03-09.md", "- 明日工作计划：退款接口联调，月报发掉，背五十个单词")
    world.write("2026-03-10.md", "- 已完成–退款接口联调")
    assert [task.status == "done" for task in world.tasks().values()] == [True, False, False]


def test_doing_a_part_leaves_the_task_open(world):
    pairs = {
        "论文：改实验部分的图": "论文：改实验部分的图的第一张",
        "把网课第二单元看完": "把网课第二单元看了一半，明天继续",
        "Write the annual report": "Write the annual report, first section",
        "Wash and polish the car": "Wash the car",
    }
    world.write("2026-03-09.md", "".join(f"- 未完成：{whole}\n" for whole in pairs))
    world.write("2026-03-10.md", "".join(f"- 已完成：{part}\n" for part in pairs.values()))
    statuses = {text: task.status for text, task in world.tasks().items()}
    assert statuses == dict.fromkeys(pairs, "open") | dict.fromkeys(pairs.values(), "done")


def test_a_task_at_another_hour_is_the_same_task_and_a_new_done_date_is_new_work(world):
    world.write("2026-03-09.md", "- [ ] Ring the vet @10:00\n- [x] Mow the lawn ✅ 2026-03-09")
    world.write("2026-03-10.md", "- [x] Ring the vet @16:30\n- [x] Mow the lawn ✅ 2026-03-10")
    assert {text: task.done_day.day for text, task in world.tasks().items()} == {"Ring the vet": 10, "Mow the lawn": 10}


@pytest.mark.parametrize(
    ("sentence", "job"),
    [
        *(
            ("明天打算去图书馆还书。", "去图书馆还书"),
            ("墙刷好了，明天要装窗帘。", "装窗帘"),
            ("打算明天複習聽力", "複習聽力"),
        ),
        *(
            ("I'll ring the bank tomorrow.", "ring the bank"),
            ("Tomorrow morning, I need to fix the bike.", "fix the bike"),
        ),
        *(("明天会下雨。", None), ("明天要下雨了。", None), ("明天是周五。", None), ("明天继续加油！", None)),
        *(
            ("明天要不要去？", None),
            ("他明天要出差。", None),
            ("明天不打算出门。", None),
            ("看了一半，明天继续。", None),
        ),
        *(
            ("Tomorrow I will be thirty.", None),
            ("Tomorrow I will not drive.", None),
            ("She will call tomorrow.", None),
        ),
        ("明天要考试了，好烦。", None),
        ("I will post it all tomorrow, then rest.", "post it all"),
        ("If it is dry, tomorrow I will mow.", None),
    ],
)
def test_only_the_writers_own_plan_is_an_intention(sentence, job):
    assert [task.text for task in intentions(sentence)] == [job] * bool(job)


def test_a_deadline_in_traditional_chinese_is_read(world):
    world.write("2026-03-10.md", "- [ ] 週五前繳房租")
    assert world.tasks()["週五前繳房租"].now.due == date(2026, 3, 13)


def test_search_crosses_scripts_and_finds_aliases_and_tags(world, steward):
    world.write("2026-03-10.md", "整理讀書筆記。\n头发剪短了。\n- [ ] Flash the router #homelab")
    world.write("202603011200.md", "---\naliases: [K8s]\ntags: [clusters]\n---\n")
    world.write("Hidden.md", "---\naliases: [K8s]\nsteward: ignore\n---\nText.")

    def search(query):
        return [(hit["text"], hit["sources"][0]["path"]) for hit in steward("search", query, "--json").json]

    assert search("读书笔记")[0][0] == "整理讀書筆記。"
    assert search("頭髮")[0][0] == "头发剪短了。"
    assert [path for query in ("K8s", "clusters", "homelab") for _, path in search(query)] == [
        "202603011200.md",
        "202603011200.md",
        "2026-03-10.md",
    ]


@pytest.mark.parametrize(
    ("form", "name", "day"),
    [
        ("GGGG-[W]WW/dddd", "Journal/2026-W14/Tuesday", "2026-03-31"),
        ("", "Journal/2026-W14/Sunday", "2026-04-05"),
        ("GGGG-[W]WW-E", "2026-W53-5", "2027-01-01"),
        ("gggg-[W]ww/ddd", "2026-W14/Sun", "2026-03-29"),
        ("gggg-[W]ww/dddd", "2026-W14/星期日", "2026-04-05"),
        ("YYYY/[W]WW/ddd", "2024/W01/Tue", "2024-01-02"),
    ],
)
def test_a_week_and_a_weekday_name_a_day(form, name, day):
    assert found(f"{name}.md", form=form) == {f"{name}.md": day}


@pytest.mark.parametrize(
    ("names", "form", "named"),
    [
        (["Diary/Day 1", "Diary/Day 2", "Diary/Day 3"], "", "Diary/Day 1.md"),
        (["日記/三月九日", "日記/三月十日"], "", "日記/三月九日.md"),
        (["0309", "0313", "0314"], "", "0309.md"),
        (["Log/Tuesday"], "dddd", "dddd"),
        (["Maths/1-1", "Maths/1-2", "Journal articles/Smith 2019", "Journal articles/Wu 2021"], "", ""),
    ],
)
def test_status_says_when_a_diary_cannot_be_dated(world, steward, names, form, named):
    world.write(".obsidian/daily-notes.json", f'{{"format": "{form}"}}')
    for name in names:
        world.write(f"{name}.md", f"Text of {name}.")
    problems = steward("status", "--json").json["problems"]
    assert [named in problem and "vault.daily_format" in problem for problem in problems] == [True] * bool(named)


@pytest.mark.parametrize("watched", [False, True])
def test_a_name_with_no_year_may_be_early_next_year(world, watched):
    world.at("2026-12-27T09:00")
    world.write("12月26日.md", "下雪了。")
    if watched:
        stored(world)
    world.write("01月06日.md", "- 未完成–上午去体检")
    assert stored(world)["01月06日.md"] == "2027-01-06"
    assert world.tasks() == {}


def test_a_whole_year_of_such_names_is_not_taken_for_next_year(world):
    world.at("2026-12-27T09:00")
    for name in ("01月06日", "01月25日", "12月26日"):
        world.write(f"{name}.md", name + "的事。")
    assert {day[:4] for day in stored(world).values()} == {"2026"}
