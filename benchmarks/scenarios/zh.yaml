# Invented and model-labelled, without sight of the task ledger's code.
# Status words, few tasks copied forward, and a holiday from 2026-06-15 to 2026-06-21.
language: zh
timezone: Asia/Shanghai
daily_folder: 日记
files:
  ".obsidian/daily-notes.json": |
    {"folder": "日记", "format": "YYYY-MM-DD", "template": "模板/日记"}
  "模板/日记.md": |
    一、今日完成情况
    二、今日感悟
    - 今日工作总结：
    - 明日工作计划：
    三、每日打卡
    - [ ] 背单词
    - [ ] 拉伸十分钟
  "Steward/Brain/目标.md": |
    # 目标
    - 最优先：2026-06-30 前让账单助手能日常使用。
    - 每天学习不超过两小时，最多安排三件事。
    - 2026-06-15 到 2026-06-21 休假，不安排学习。
days:
  - day: 2026-06-01
    note: |
      一、今日完成情况
      - 已完成–账单助手：初始化仓库和 CI
      - 未完成–账单助手：解析支付宝导出的 CSV
      - 未完成–读书：DDIA 第3章
      - 账单助手：以后也许能加个预算提醒
      二、今日感悟
      - 今日工作总结：记账软件广告太多，干脆自己写一个。
      - 明日工作计划：设计流水表结构
      三、每日打卡
      - [x] 背单词
      - [x] 拉伸十分钟
  - day: 2026-06-02
    note: |
      一、今日完成情况
      - 已完成–账单助手：设计流水表结构
      - 未完成–账单助手：解析支付宝导出的 CSV，卡在 GBK 编码
      - 进行中–SQL 练习 5/30
      二、今日感悟
      - 今日工作总结：原始行也存一份，解析错了还能重来。
      - 明日工作计划：
      三、每日打卡
      - [x] 背单词
      - [ ] 拉伸十分钟
  - day: 2026-06-03
    note: |
      一、今日完成情况
      - 已完成–账单助手：支付宝导出 CSV 的解析
      - 未完成–账单助手：解析微信导出的 CSV
      - 未完成–求职：更新简历里的项目经历
      二、今日感悟
      - 今日工作总结：我决定流水分类全部交给大模型，手写规则根本维护不过来。
      - 明日工作计划：
      三、每日打卡
      - [x] 背单词
      - [x] 拉伸十分钟
  - day: 2026-06-04
    note: |
      一、今日完成情况
      - 已完成–读书：读完 DDIA 第3章
      - 未完成–读书：DDIA 第4章
      - 未完成–账单助手：重复流水去重
      二、今日感悟
      - 今日工作总结：LSM 树看懂了一半，合并那段还得画图。
      - 明日工作计划：
      三、每日打卡
      - [ ] 背单词
      - [x] 拉伸十分钟
    steps:
      - {command: defer, task: resume, until: 2026-06-08}
  - day: 2026-06-05
    note: |
      一、今日完成情况
      - 已完成–账单助手：解析微信导出的 CSV
      - 进行中–SQL 练习 12/30
      - [ ] 给 NAS 配置异地备份
      - [x] 换掉 NAS 上报警的硬盘
      二、今日感悟
      - 今日工作总结：微信账单前面十几行都是说明，不能写死行号。
      - 明日工作计划：
      三、每日打卡
      - [x] 背单词
      - [x] 拉伸十分钟
  - day: 2026-06-06
    note: |
      一、今日完成情况
      - 已完成–账单助手：金额字段从 float 改成 Decimal
      - 未完成–账单助手：小票拍照识别
      - 未完成–博客：续期 HTTPS 证书 📅 2026-06-10
      二、今日感悟
      - 今日工作总结：对账差了一分钱，原来是浮点数。
      - 明日工作计划：
      三、每日打卡
      - [x] 背单词
      - [ ] 拉伸十分钟
  - day: 2026-06-07
    steps:
      - {say: "今天出去爬山了，什么都没学。", reply: "好，明天从重复流水去重接着做。"}
  - day: 2026-06-08
    note: |
      一、今日完成情况
      - 已完成–账单助手：按交易单号给重复流水去重
      - 未完成–账单助手：修复退款被算成收入的问题
      - 未完成–求职：更新简历里的项目经历
      二、今日感悟
      - 今日工作总结：同一份文件导两遍，总数终于不变了。
      - 明日工作计划：接入大模型给流水分类
      三、每日打卡
      - [x] 背单词
      - [x] 拉伸十分钟
    steps:
      - {say: "更新简历今天还是没空，挪到周五吧。", reply: "好，挪到 2026-06-12。", action: defer, task: resume, until: 2026-06-12}
  - day: 2026-06-09
    note: |
      一、今日完成情况
      - 已完成–账单助手：接入大模型给流水分类
      - 未完成–账单助手：修复退款被算成收入的问题
      - 未完成–账单助手：月度报表接口
      - 未完成–博客：迁移评论系统
      二、今日感悟
      - 今日工作总结：退款的问题看了一眼，离完成还早。
      - 明日工作计划：
      三、每日打卡
      - [x] 背单词
      - [ ] 拉伸十分钟
    steps:
      - {edit: "日记/2026-06-05.md", old: "- [ ] 给 NAS 配置异地备份", new: "- [x] 给 NAS 配置异地备份"}
      - {command: add, task: checkup}
  - day: 2026-06-10
    note: |
      一、今日完成情况
      - 未完成–账单助手：修复退款被算成收入的问题
      - 进行中–SQL 练习 19/30
      二、今日感悟
      - 今日工作总结：白天开了一天会，晚上只做了几道题。
      - 明日工作计划：抽查 200 条分类结果
      三、每日打卡
      - [ ] 背单词
      - [x] 拉伸十分钟
    steps:
      - {tick_today: certificate}
      - {say: "退款被算成收入的问题刚才修好了。", reply: "好，这条记为完成。", action: done, task: refund}
      - {command: drop, task: ocr}
  - day: 2026-06-11
    note: |
      一、今日完成情况
      - 已完成–账单助手：抽查 200 条分类结果
      - 已完成–读书：DDIA 第4章
      - 未完成–账单助手：修复退款被算成收入的问题
      - 未完成–账单助手：月度报表接口，还差按分类汇总
      - 未完成–预约体检
      二、今日感悟
      - 今日工作总结：200 条里错了 31 条，同一家店两次分类还不一样。
      - 明日工作计划：
      三、每日打卡
      - [x] 背单词
      - [x] 拉伸十分钟
    steps:
      - {say: "月度报表接口快做完了，就差按分类汇总。", reply: "那明天先收掉它。"}
  - day: 2026-06-12
    note: |
      一、今日完成情况
      - 已完成：账单助手：月度报表接口
      - 未完成：账单助手：月度报表页面
      - 未完成：账单助手：修复退款被算成收入的问题
      二、今日感悟
      - 今日工作总结：接口有了，页面等休假回来再画。
      - 明日工作计划：买回老家的高铁票
      三、每日打卡
      - [x] 背单词
      - [ ] 拉伸十分钟
    steps:
      - {command: defer, task: resume, until: 2026-06-24}
      - {command: done, task: checkup}
  - day: 2026-06-13
    note: |
      一、今日完成情况
      - 已完成–买回老家的高铁票
      - 未完成–工作：写休假交接文档
      二、今日感悟
      - 今日工作总结：这两天先把手头的事收个尾。
      - 明日工作计划：
      三、每日打卡
      - [ ] 背单词
      - [ ] 拉伸十分钟
    steps:
      - {say: "迁移评论系统不做了，一年也没几条评论。", reply: "好，放弃这条。", action: drop, task: comments}
  - day: 2026-06-14
    note: |
      一、今日完成情况
      - 已完成–工作：休假交接文档写完并发给同事
      - 未完成–读书：DDIA 第5章
      二、今日感悟
      - 今日工作总结：明天起休假七天，不带电脑。
      - 明日工作计划：
      三、每日打卡
      - [x] 背单词
      - [ ] 拉伸十分钟
  - day: 2026-06-15
  - day: 2026-06-16
  - day: 2026-06-17
  - day: 2026-06-18
  - day: 2026-06-19
  - day: 2026-06-20
  - day: 2026-06-21
  - day: 2026-06-22
    note: |
      一、今日完成情况
      - 已完成–账单助手：升级 SQLAlchemy
      - 未完成–账单助手：写关键词分类规则
      - 未完成–工作：提交培训费报销单 📅 2026-06-26
      二、今日感悟
      - 今日工作总结：我改主意了，流水分类不再交给大模型，还是手写规则可靠。常去的店就那么四十来家。
      - 明日工作计划：
      三、每日打卡
      - [ ] 背单词
      - [x] 拉伸十分钟
    steps:
      - {say: "休假回来了，今天先缓一缓。", reply: "不用补进度，明天只做分类规则。"}
  - day: 2026-06-23
    note: |
      一、今日完成情况
      - 已完成–账单助手：关键词分类规则
      - 进行中–账单助手：月度报表页面
      - 进行中–SQL 练习 24/30
      二、今日感悟
      - 今日工作总结：46 条规则覆盖了九成流水，剩下的自己点一下。
      - 明日工作计划：
      三、每日打卡
      - [x] 背单词
      - [x] 拉伸十分钟
  - day: 2026-06-24
    note: |
      一、今日完成情况
      - 已完成–账单助手：月度报表页面
      - 未完成–账单助手：解析招行导出的 PDF
      二、今日感悟
      - 今日工作总结：头一回看清钱都花在了外卖上。
      - 明日工作计划：给导入模块补单元测试
      三、每日打卡
      - [x] 背单词
      - [ ] 拉伸十分钟
    steps:
      - {say: "帮我记一条：续费博客域名。", reply: "已记下。", action: add, task: domain}
  - day: 2026-06-25
    note: |
      一、今日完成情况
      - 已完成–账单助手：导入模块补单元测试
      - 未完成–账单助手：报表模块补单元测试
      - 已完成–SQL 练习 30/30
      - 未完成–账单助手：部署到 NAS
      二、今日感悟
      - 今日工作总结：窗口函数总算写顺手了。
      - 明日工作计划：
      三、每日打卡
      - [x] 背单词
      - [x] 拉伸十分钟
  - day: 2026-06-26
    note: |
      一、今日完成情况
      - 未完成–账单助手：解析招行导出的 PDF，跨页表格对不齐
      - 未完成–博客：写一篇账单分类的复盘
      - 账单助手：同事说他完成过类似的 PDF 解析，改天问问
      二、今日感悟
      - 今日工作总结：我觉得从 PDF 里抠表格是这个项目最不值的部分。
      - 明日工作计划：
      三、每日打卡
      - [ ] 背单词
      - [x] 拉伸十分钟
    steps:
      - {tick_today: expenses}
  - day: 2026-06-27
    note: |
      一、今日完成情况
      - 已完成–账单助手：用 Docker 部署到 NAS
      - 未完成–读书：DDIA 第5章
      二、今日感悟
      - 今日工作总结：手机上也能打开了。
      - 明日工作计划：
      三、每日打卡
      - [x] 背单词
      - [x] 拉伸十分钟
    steps:
      - {say: "博客域名续好了，简历还没动。", reply: "域名记为完成。简历推迟过三次了：做、拆小，还是放弃？", action: done, task: domain}
  - day: 2026-06-28
    note: |
      一、今日完成情况
      - 已完成–账单助手：写使用说明
      - 未完成–账单助手：报表模块补单元测试
      二、今日感悟
      - 今日工作总结：已经能日常用了，剩下的慢慢补。
      - 明日工作计划：给报表加 Excel 导出
      三、每日打卡
      - [x] 背单词
      - [ ] 拉伸十分钟
truth:
  tasks:
    - {key: repo, wordings: ["账单助手：初始化仓库和 CI"], outcome: done, day: 2026-06-01}
    - {key: alipay, wordings: ["账单助手：解析支付宝导出的 CSV", "账单助手：解析支付宝导出的 CSV，卡在 GBK 编码", "账单助手：支付宝导出 CSV 的解析"], outcome: done, day: 2026-06-03}
    - {key: chapter3, wordings: ["读书：DDIA 第3章", "读书：读完 DDIA 第3章"], outcome: done, day: 2026-06-04}
    - {key: schema, wordings: ["设计流水表结构", "账单助手：设计流水表结构"], outcome: done, day: 2026-06-02}
    - {key: sql, wordings: ["SQL 练习 5/30", "SQL 练习 12/30", "SQL 练习 19/30", "SQL 练习 24/30", "SQL 练习 30/30"], outcome: done, day: 2026-06-25}
    - {key: wechat, wordings: ["账单助手：解析微信导出的 CSV"], outcome: done, day: 2026-06-05}
    - {key: resume, wordings: ["求职：更新简历里的项目经历"], outcome: unfinished}
    - {key: chapter4, wordings: ["读书：DDIA 第4章"], outcome: done, day: 2026-06-11}
    - {key: dedupe, wordings: ["账单助手：重复流水去重", "账单助手：按交易单号给重复流水去重"], outcome: done, day: 2026-06-08}
    - {key: backup, wordings: ["给 NAS 配置异地备份"], outcome: done, day: 2026-06-09}
    - {key: disk, wordings: ["换掉 NAS 上报警的硬盘"], outcome: done, day: 2026-06-05}
    - {key: ocr, wordings: ["账单助手：小票拍照识别"], outcome: dropped, day: 2026-06-10}
    - {key: certificate, wordings: ["博客：续期 HTTPS 证书"], outcome: done, day: 2026-06-10}
    - {key: decimal, wordings: ["账单助手：金额字段从 float 改成 Decimal"], outcome: done, day: 2026-06-06}
    - {key: model, wordings: ["接入大模型给流水分类", "账单助手：接入大模型给流水分类"], outcome: done, day: 2026-06-09}
    - {key: refund, wordings: ["账单助手：修复退款被算成收入的问题"], outcome: done, day: 2026-06-10}
    - {key: checkup, wordings: ["预约体检"], outcome: done, day: 2026-06-12}
    - {key: report_api, wordings: ["账单助手：月度报表接口", "账单助手：月度报表接口，还差按分类汇总"], outcome: done, day: 2026-06-12}
    - {key: comments, wordings: ["博客：迁移评论系统"], outcome: dropped, day: 2026-06-13}
    - {key: accuracy, wordings: ["抽查 200 条分类结果", "账单助手：抽查 200 条分类结果"], outcome: done, day: 2026-06-11}
    - {key: report_page, wordings: ["账单助手：月度报表页面"], outcome: done, day: 2026-06-24}
    - {key: tickets, wordings: ["买回老家的高铁票"], outcome: done, day: 2026-06-13}
    - {key: handover, wordings: ["工作：写休假交接文档", "工作：休假交接文档写完并发给同事"], outcome: done, day: 2026-06-14}
    - {key: chapter5, wordings: ["读书：DDIA 第5章"], outcome: unfinished}
    - {key: rules, wordings: ["账单助手：写关键词分类规则", "账单助手：关键词分类规则"], outcome: done, day: 2026-06-23}
    - {key: upgrade, wordings: ["账单助手：升级 SQLAlchemy"], outcome: done, day: 2026-06-22}
    - {key: expenses, wordings: ["工作：提交培训费报销单"], outcome: done, day: 2026-06-26}
    - {key: bank, wordings: ["账单助手：解析招行导出的 PDF", "账单助手：解析招行导出的 PDF，跨页表格对不齐"], outcome: unfinished}
    - {key: import_tests, wordings: ["给导入模块补单元测试", "账单助手：导入模块补单元测试"], outcome: done, day: 2026-06-25}
    - {key: report_tests, wordings: ["账单助手：报表模块补单元测试"], outcome: unfinished}
    - {key: deploy, wordings: ["账单助手：部署到 NAS", "账单助手：用 Docker 部署到 NAS"], outcome: done, day: 2026-06-27}
    - {key: domain, wordings: ["续费博客域名"], outcome: done, day: 2026-06-27}
    - {key: post, wordings: ["博客：写一篇账单分类的复盘"], outcome: unfinished}
    - {key: readme, wordings: ["账单助手：写使用说明"], outcome: done, day: 2026-06-28}
    - {key: export, wordings: ["给报表加 Excel 导出"], outcome: unfinished}
  habits: ["背单词", "拉伸十分钟"]
  changes_of_mind:
    - earlier: {day: 2026-06-03, quote: "我决定流水分类全部交给大模型，手写规则根本维护不过来。"}
      later: {day: 2026-06-22, quote: "我改主意了，流水分类不再交给大模型，还是手写规则可靠。"}
