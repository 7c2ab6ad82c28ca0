"""Tasks as people write them."""

import json
from datetime import date

import pytest

from assistant.vault.note import Reading, read_note


def tasks_in(text):
    return [task for line in read_note(text, Reading()).lines for task in line.tasks]


def read(text):
    return [(task.plan or task.status, task.text) for task in tasks_in(text)]


@pytest.mark.parametrize("start", ["- ", "* ", "+ ", "1. ", "12) ", "> - ", "> [!note]\n> > * ", "- a\n\t- ", "-   "])
def test_a_box_is_a_task_after_any_marker(start):
    assert read(f"{start}[ ] 线代") == [("open", "线代")]


@pytest.mark.parametrize(
    ("line", "status"),
    [
        *(("[x] 方案", "done"), ("[X] 方案", "done"), ("[-] 方案", "dropped"), ("[/] 方案", "doing")),
        *(("[>] 方案", "open"), ("[?] 方案", "open"), ("[ ] ~~方案~~", "dropped"), ("[x] ~~方案~~", "done")),
        *(("［Ｘ］　方案", "done"), ("【√】 方案", "done"), ("[ ] 09:00 - 09:45 方案 #工作 ^a1", "open")),
        *(("已完成–方案", "done"), ("完成：方案", "done"), ("【进行中】方案", "doing"), ("方案（已放弃）", "dropped")),
        *(("TODO 方案", "open"), ("Done: 方案", "done"), ("Not done - 方案", "open"), ("**Done**: 方案", "done")),
    ],
)
def test_a_marker_or_a_word_gives_the_status(line, status):
    assert read(f"- {line}") == [(status, "方案")]


@pytest.mark.parametrize("dash", ["–", "-", "--", "—", "——", "：", ": ", " - "])
def test_later_dashes_belong_to_the_title(dash):
    assert read(f"- 未完成{dash}博客–配置数据库") == [("open", "博客–配置数据库")]


@pytest.mark.parametrize(
    "text",
    [
        *("```\n- [ ] a box\n```", "- a\n  ~~~\n  - [ ] a box\n  ~~~", "text\n\n    - [ ] a box"),
        *("%%\n- [ ] a box\n%%", "see %% this\n- [ ] a box\n%%", "<!--\n- [ ] a box\n-->", "%%\n- [ ] a box"),
        *("- [ ]", "- [ ] 无", "[ ] a box", "- [x](https://example.org)", "- [1] Knuth, volume 3"),
        "## 今日完成情况\n- 爬虫：可以加个缓存\n- 登录页：想改成两栏",
        "你是我的学习助手，职责：\n1. 制定计划\n- 未完成：督促我\n{context}",
        'prompt = f"""Rules\nTODO ask first\n"""',
        "## Mood\n- [x] Happy\n- [ ] Sad",
        "- 明日工作计划：\n- 今日学习成长：",
        "> Done: that is what she wrote",
    ],
)
def test_what_only_looks_like_a_task_is_none(text):
    assert read(text) == []


@pytest.mark.parametrize(
    "text",
    [
        *("完成了登录页之后我们去吃饭。", "未完成的事务会被回滚。", "明天会下雨。", "明天——又是新的一天。"),
        *(
            "- 已完成：表示线程已经退出",
            "- 取消：指的是协程不再运行",
            "- 完成端口是一种 I/O 模型",
            "- 进行中 的请求会被中断",
        ),
        *("Done-ness is hard to define.", "Doing less is often faster.", "Tomorrow — who knows?", "- todo-list apps"),
        *("TODO lists are where ideas go to die.", "`TODO` marks the place.", "- Done: means merged and deployed"),
        *("## Steps\n1. Install it\n2. Run it", "## Complete binary trees\n- Every level is full", "- NP-complete"),
    ],
)
def test_prose_and_study_notes_hold_no_tasks(text):
    assert read(text) == []


@pytest.mark.parametrize("heading", ["打卡功能", "情绪识别", "Mood detection", "Habit app backlog"])
def test_a_project_about_habits_or_moods_has_ordinary_tasks(heading):
    assert [line.kind for line in read_note(f"## {heading}\n- [ ] Tests", Reading()).lines] == ["heading", "task"]


@pytest.mark.parametrize("heading", ["每日习惯", "习惯打卡", "🍎 Habits", "Habit tracker"])
def test_boxes_under_a_habit_heading_are_habits(heading):
    assert read_note(f"## {heading}\n- [ ] Run", Reading()).lines[1].kind == "habit"


@pytest.mark.parametrize(
    "text",
    [
        "## 明日计划\n- [ ] 写测试\n- 发版",
        "- 明日工作计划：写测试；发版",
        "明日工作计划：1.写测试 2.发版",
        "明日计划：\n1.写测试\n2.发版\n\n- 别的想法",
        "- Tomorrow\n\t- 写测试\n\t- 发版\n- Something else",
    ],
)
def test_items_under_a_plan_label_are_plans(text):
    assert read(text) == [("plan_tomorrow", "写测试"), ("plan_tomorrow", "发版")]


def test_children_keep_their_parent_and_a_bare_status_word_is_a_label():
    found = tasks_in("- 未完成\n\t- [ ] 线代\n\t\t- [x] 习题\n\t\t- 第五题很难\n\t- 概率论")
    assert [(t.text, t.status, t.parent) for t in found] == [
        ("线代", "open", ""),
        ("习题", "done", "线代"),
        ("概率论", "open", ""),
    ]


@pytest.mark.parametrize(
    "fields",
    [
        "⏫ ➕ 2026-03-01 ⏳2026-03-02 🗓️ 2026-03-05 ✅ 2026-03-04 🆔 ab1",
        "[priority:: high] [created:: 2026-03-01] (scheduled:: 2026-03-02) [due:: [[2026-03-05]]] "
        "[completion:: 2026-03-04]",
    ],
)
def test_emoji_and_dataview_fields_mean_the_same(fields):
    (task,) = tasks_in(f"- [x] 部署 {fields}")
    assert (task.text, task.marks) == ("部署", {"priority"})
    assert {name: day.day for name, day in task.dates.items()} == {"opened": 1, "planned": 2, "closed": 4, "due": 5}


def test_an_impossible_date_costs_only_the_date():
    assert [(task.text, task.dates) for task in tasks_in("- [ ] 部署 📅 2026-02-30")] == [("部署", {})]


def test_kanban_lanes_give_their_cards_a_status():
    board = (
        "---\nkanban-plugin: board\n---\n## Backlog\n\n- [ ] Search @{2026-03-20} @@{10:00}\n\n## Doing\n\n"
        "- [ ] Login\n\n## Shipped\n\n**Complete**\n- [ ] Logo\n\n***\n\n## Archive\n\n- [ ] Forum\n\n"
        '%% kanban:settings\n```\n{"kanban-plugin":"board"}\n```\n%%'
    )
    assert read(board) == [("open", "Search"), ("doing", "Login"), ("done", "Logo"), ("dropped", "Forum")]
    assert tasks_in(board)[0].dates == {"due": date(2026, 3, 20)}


def test_the_users_status_settings_and_filter_win(world):
    statuses = [{"symbol": s, "type": t} for s, t in (("d", "DONE"), ("-", "TODO"), ("i", "NON_TASK"))]
    settings = {"globalFilter": "#task", "statusSettings": {"customStatuses": statuses}}
    world.write("Work.md", "- [d] Ship #task\n- [-] Wait #task\n- [i] Idea #task\n- [ ] Milk")
    assert len(world.tasks()) == 4
    world.write(".obsidian/plugins/obsidian-tasks-plugin/data.json", json.dumps(settings))
    assert {text: task.status for text, task in world.tasks().items()} == {"Ship": "done", "Wait": "open"}


@pytest.mark.parametrize("text", ["- [>] 写测试", "## 明日计划\n- [ ] 写测试"])
def test_a_deferred_or_planned_box_is_for_the_next_day(world, text):
    world.write("2026-03-10.md", text)
    assert world.tasks()["写测试"].now.planned == date(2026, 3, 11)


@pytest.mark.parametrize("name", ["2025-W43", "2025-10", "2025-Q3"])
def test_tasks_in_the_note_of_a_period_long_past_are_dormant(world, name):
    world.write(f"{name}.md", "- [ ] Renew the lease\n\n## NextWeek\n- [ ] Learn Rust")
    for day in range(1, 11):
        world.write(f"2026-03-{day:02}.md", f"Read {day} pages of the book.")
    assert [(task.status, task.first_day.year) for task in world.tasks().values()] == [("dormant", 2025)] * 2


def test_next_week_in_a_weekly_note_is_the_week_after_that_one(world):
    world.write("2026-W10.md", "## Next week\n- Learn Rust")
    task = world.tasks()["Learn Rust"]
    assert (task.status, task.now.planned) == ("open", date(2026, 3, 9))


def test_a_plan_label_with_no_known_day_makes_no_intention(world):
    world.write("Ideas.md", "## Tomorrow\n- Call the bank\n- [ ] Pay the rent")
    assert [(text, t.now.intention, t.now.planned) for text, t in world.tasks().items()] == [
        ("Pay the rent", False, None)
    ]


def test_tasks_are_listed_with_age_and_source(world, steward):
    world.write("日记/2026-03-09.md", "一、今日完成情况\n- 未完成–配置数据库")
    assert steward("tasks").out.split()[1:] == ["open", "2d", "配置数据库", "(日记/2026-03-09.md:2)"]


@pytest.mark.parametrize(
    ("text", "tasks"),
    [
        ("- 已完成：登录接口；未完成：退款接口", [("done", "登录接口"), ("open", "退款接口")]),
        ("- Done: fixed login. TODO: add tests", [("done", "fixed login"), ("open", "add tests")]),
        (
            "已完成：登录接口，明日计划：退款；对账",
            [("done", "登录接口"), ("plan_tomorrow", "退款"), ("plan_tomorrow", "对账")],
        ),
        ("- ✅ 写测试\n- ❌ 复习线代\n- 部署 ✅", [("done", "写测试"), ("open", "复习线代"), ("done", "部署")]),
        ("## 缓存方案\n- ✅ 很快\n- ❌ 很贵", []),
        ("- ✅ 优点：很快\n- 取消：关闭弹窗", []),
        ("## 今日待办\n- 买菜\n## 未完成的任务\n- 做饭", [("open", "买菜"), ("open", "做饭")]),
        (
            "## 明日 TODO\n- [ ] 买菜\n## Tomorrow's priorities\n- Cook",
            [("plan_tomorrow", "买菜"), ("plan_tomorrow", "Cook")],
        ),
    ],
)
def test_several_statuses_in_a_line_emoji_and_longer_labels(text, tasks):
    assert read(text) == tasks


def test_each_part_of_a_mixed_line_keeps_its_status_and_emoji_count_only_in_daily_notes(world):
    world.write(
        "2026-03-10.md", "- Done: the login page. TODO: the refund page. Tomorrow: buy paint\n- ✅ Water plants\n"
    )
    world.write("Redis.md", "- ✅ Very fast\n")
    assert {text: (task.status, task.now.intention) for text, task in world.tasks().items()} == {
        "the login page": ("done", False),
        "the refund page": ("open", False),
        "buy paint": ("open", True),
        "Water plants": ("done", False),
    }


@pytest.mark.parametrize(
    ("text", "due"),
    [
        *(
            ("周五前提交报销单", 6),
            ("体检 截止 3月20日", 20),
            ("Submit the report by Mar 20", 20),
            ("Tax, due Friday", 6),
        ),
        *(("整理三天前的日志", None), ("Read the book by Knuth on Friday", None), ("补交3月1日前的作业", None)),
    ],
)
def test_a_deadline_in_words_counts_from_the_day_it_was_first_written(world, text, due):
    for day in ("2026-03-03", "2026-03-10"):
        world.write(f"{day}.md", f"- [ ] {text}\n")
    task = world.tasks()[text]
    assert (task.now.due, task.deferrals) == (due and date(2026, 3, due), [])
