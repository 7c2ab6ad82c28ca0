# Invented and model-labelled, without sight of the task ledger's code.
# Status words, few tasks copied forward, and a holiday from 2026-06-15 to 2026-06-21.
# The release is in the Brain and is met. The JVM course is planned in a chat, and stalls in July.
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
    # 例行
    - 每周三、周六整理错题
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
    steps:
      - {command: done, task: mistakes}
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
      - {command: defer, task: resume, with: [2026-06-08]}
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
    steps:
      - {command: done, task: mistakes}
  - day: 2026-06-07
    steps:
      - {say: "今天出去爬山了，什么都没学。", reply: "好，明天从重复流水去重接着做。"}
      - say: "帮我排一下：7月24日前学完 JVM。"
        reply: "拆成八步，避开了休假那周。"
        calls:
          - {add_task: jvm, goal: true, due: 7月24日}
          - {add_task: memory, parent: jvm, due: 2026-06-10}
          - {add_task: loading, parent: jvm, due: 2026-06-13}
          - {add_task: collectors, parent: jvm, due: 2026-06-24}
          - {add_task: g1, parent: jvm, due: 2026-06-30}
          - {add_task: bytecode, parent: jvm, due: 2026-07-06}
          - {add_task: jit, parent: jvm, due: 2026-07-12}
          - {add_task: locks, parent: jvm, due: 2026-07-17}
          - {add_task: tuning, parent: jvm, due: 2026-07-22}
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
      - {say: "更新简历今天还是没空，挪到周五吧。", reply: "好，挪到 2026-06-12。", calls: [{change_task: resume, planned: 2026-06-12}]}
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
      - {say: "退款被算成收入的问题刚才修好了。", reply: "好，这条记为完成。", calls: [{change_task: refund, status: done}]}
      - {command: drop, task: ocr}
      - {tick_today: memory}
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
      - {command: defer, task: resume, with: [2026-06-24]}
      - {command: done, task: checkup}
  - day: 2026-06-13
    note: |
      一、今日完成情况
      - 已完成–买回老家的高铁票
      - 未完成–工作：写休假交接文档
      二、今日感悟
      - 今日工作总结：这两天先把手头的事收个尾。类加载机制总算啃完了。
      - 明日工作计划：
      三、每日打卡
      - [ ] 背单词
      - [ ] 拉伸十分钟
    steps:
      - {say: "迁移评论系统不做了，一年也没几条评论。", reply: "好，放弃这条。", calls: [{change_task: comments, status: dropped}]}
      - {command: done, task: mistakes}
    told:
      - {quote: "类加载机制总算啃完了", done: loading}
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
    steps:
      - {accept: loading, by: command}
      - {say: "我休假到21号，这几天别排了。", reply: "好，休息到 6 月 21 日。", calls: [{set_limits: null, rest_until: 2026-06-21}]}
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
      - {say: "帮我记一条：续费博客域名。", reply: "已记下。", calls: [{add_task: domain}]}
      - {command: done, task: mistakes}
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
    steps:
      - {say: "垃圾回收算法看完了。", reply: "记为完成。", calls: [{change_task: collectors, status: done}]}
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
      - {say: "博客域名续好了，简历还没动。", reply: "域名记为完成。简历推迟过三次了：做、拆小，还是放弃？", calls: [{change_task: domain, status: done}]}
      - {command: done, task: mistakes}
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
  - day: 2026-06-29
    note: |
      一、今日完成情况
      - 未完成–账单助手：报表模块补单元测试
      二、今日感悟
      - 今日工作总结：同事也想用，干脆整理一下开源。
      - 明日工作计划：
      三、每日打卡
      - [x] 背单词
      - [ ] 拉伸十分钟
    steps:
      - {command: done, task: usable}
      - {edit: "Steward/Brain/目标.md", old: "- 每天学习", new: "- 7月20日前开源账单助手\n    - [ ] 准备脱敏的示例账单 📅 2026-07-02\n    - [ ] 写首次启动向导 📅 2026-07-06\n    - [ ] 发布多架构镜像 📅 2026-07-09\n    - [ ] 请两位同事试用 📅 2026-07-14\n    - [ ] 写更新日志 📅 2026-07-18\n- 每天学习"}
  - day: 2026-06-30
    note: |
      一、今日完成情况
      - 未完成–读书：DDIA 第5章
      二、今日感悟
      - 今日工作总结：报表模块的单测终于补完了。
      - 明日工作计划：
      三、每日打卡
      - [x] 背单词
      - [x] 拉伸十分钟
    steps:
      - {say: "8月20日前我要刷 100 道算法题。", reply: "记成目标了。", calls: [{add_task: puzzles, goal: true, target: 100, due: 8月20日}]}
    told:
      - {quote: "报表模块的单测终于补完了", done: report_tests}
  - day: 2026-07-01
    note: |
      一、今日完成情况
      - 未完成–求职：更新简历里的项目经历
      二、今日感悟
      - 今日工作总结：午休刷了 4 道算法题。招行 PDF 的解析不做了，他们也能导出 CSV。
      - 明日工作计划：
      三、每日打卡
      - [x] 背单词
      - [ ] 拉伸十分钟
    steps:
      - {accept: report_tests, by: tick}
      - {command: done, task: mistakes}
    told:
      - {quote: "午休刷了 4 道算法题", count: puzzles, detail: "+4"}
      - {quote: "招行 PDF 的解析不做了", dropped: bank}
  - day: 2026-07-02
    note: |
      一、今日完成情况
      - 未完成–给报表加 Excel 导出
      二、今日感悟
      - 今日工作总结：造假数据比写代码还费劲。
      - 明日工作计划：
      三、每日打卡
      - [x] 背单词
      - [x] 拉伸十分钟
    steps:
      - {tick_today: sample}
      - {accept: puzzles, by: tick}
      - {accept: bank, by: tick}
  - day: 2026-07-03
    note: |
      一、今日完成情况
      - 未完成–博客：写一篇账单分类的复盘
      二、今日感悟
      - 今日工作总结：Excel 导出写完了。
      - 明日工作计划：
      三、每日打卡
      - [ ] 背单词
      - [ ] 拉伸十分钟
    steps:
      - {command: count, task: puzzles, with: ["+6"]}
    told:
      - {quote: "Excel 导出写完了", done: export}
  - day: 2026-07-04
    note: |
      一、今日完成情况
      - 未完成–给报表加 Excel 导出
      二、今日感悟
      - 今日工作总结：高兴早了，导出的金额全成了文本。
      - 明日工作计划：
      三、每日打卡
      - [x] 背单词
      - [x] 拉伸十分钟
    steps:
      - {reject: export, by: tick}
      - {command: done, task: mistakes}
  - day: 2026-07-05
  - day: 2026-07-06
    note: |
      一、今日完成情况
      - 未完成–修阳台的纱窗
      二、今日感悟
      - 今日工作总结：首次启动向导搞定了，三步就能导入第一份账单。
      - 明日工作计划：
      三、每日打卡
      - [x] 背单词
      - [x] 拉伸十分钟
    told:
      - {quote: "首次启动向导搞定了", done: wizard}
  - day: 2026-07-07
    note: |
      一、今日完成情况
      - 已完成–读书：DDIA 第5章
      二、今日感悟
      - 今日工作总结：下班顺手把纱窗修好了。JVM 已经十来天没碰。
      - 明日工作计划：
      三、每日打卡
      - [x] 背单词
      - [ ] 拉伸十分钟
    steps:
      - {say: "对，向导做完了。", reply: "记下了。", calls: [{answer_proposal: wizard, accept: true}]}
    told:
      - {quote: "顺手把纱窗修好了", done: screen}
  - day: 2026-07-08
    note: |
      一、今日完成情况
      - 未完成–求职：更新简历里的项目经历
      二、今日感悟
      - 今日工作总结：又刷了 7 道算法题。多架构镜像改到7月10日再发，明天要加班。
      - 明日工作计划：
      三、每日打卡
      - [ ] 背单词
      - [x] 拉伸十分钟
    told:
      - {quote: "又刷了 7 道算法题", count: puzzles, detail: "+7"}
      - {quote: "多架构镜像改到7月10日再发", moved: image, detail: 7月10日}
  - day: 2026-07-09
    steps:
      - {accept: image, by: tick}
      - {accept: puzzles, by: command}
  - day: 2026-07-10
    note: |
      一、今日完成情况
      - 已完成–发布多架构镜像
      二、今日感悟
      - 今日工作总结：Excel 导出这回真的好了，金额能求和了。
      - 明日工作计划：
      三、每日打卡
      - [x] 背单词
      - [x] 拉伸十分钟
    told:
      - {quote: "Excel 导出这回真的好了", done: export}
  - day: 2026-07-11
    note: |
      一、今日完成情况
      - 未完成–博客：写一篇账单分类的复盘
      二、今日感悟
      - 今日工作总结：得给房东转下季度房租。
      - 明日工作计划：
      三、每日打卡
      - [x] 背单词
      - [ ] 拉伸十分钟
    steps:
      - {accept: export, by: tick}
      - {command: done, task: mistakes}
    told:
      - {quote: "得给房东转下季度房租", todo: rent}
  - day: 2026-07-12
    note: |
      一、今日完成情况
      二、今日感悟
      - 今日工作总结：G1 和 ZGC 拖了快两周，今天一口气看完了。
      - 明日工作计划：
      三、每日打卡
      - [x] 背单词
      - [x] 拉伸十分钟
    steps:
      - {accept: rent, by: tick}
    told:
      - {quote: "今天一口气看完了", done: g1}
  - day: 2026-07-13
    note: |
      一、今日完成情况
      - 已完成–给房东转下季度房租
      二、今日感悟
      - 今日工作总结：两个人都卡在同一个按钮上。
      - 明日工作计划：
      三、每日打卡
      - [ ] 背单词
      - [ ] 拉伸十分钟
    steps:
      - {accept: g1, by: tick}
      - {edit: "Steward/Brain/目标.md", old: "[ ] 请两位同事试用", new: "[x] 请两位同事试用"}
  - day: 2026-07-14
    note: |
      一、今日完成情况
      - 未完成–求职：更新简历里的项目经历
      二、今日感悟
      - 今日工作总结：那篇复盘不想写了。
      - 明日工作计划：
      三、每日打卡
      - [x] 背单词
      - [x] 拉伸十分钟
    steps:
      - {say: "今天刷了 5 道算法题。", reply: "记上了。", calls: [{change_task: puzzles, count: "+5"}]}
    told:
      - {quote: "那篇复盘不想写了", dropped: post}
  - day: 2026-07-15
    note: |
      一、今日完成情况
      - 未完成–博客：写一篇账单分类的复盘
      二、今日感悟
      - 今日工作总结：想了想，开源的时候正好用得上复盘。
      - 明日工作计划：
      三、每日打卡
      - [x] 背单词
      - [ ] 拉伸十分钟
    steps:
      - {reject: post, by: command}
      - {command: done, task: mistakes}
  - day: 2026-07-16
    steps:
      - {say: "简历里的项目经历下午改完了。面试一般怎么问个人项目？", reply: "多半会问取舍，比如为什么不用大模型分类。"}
    told:
      - {quote: "简历里的项目经历下午改完了", done: resume}
  - day: 2026-07-17
    note: |
      一、今日完成情况
      - 未完成–读书：DDIA 第6章
      二、今日感悟
      - 今日工作总结：刷了 9 道算法题，全是二叉树。
      - 明日工作计划：
      三、每日打卡
      - [x] 背单词
      - [ ] 拉伸十分钟
    steps:
      - {accept: resume, by: tick}
    told:
      - {quote: "刷了 9 道算法题", count: puzzles, detail: "+9"}
  - day: 2026-07-18
    note: |
      一、今日完成情况
      - 已完成–博客：写一篇账单分类的复盘
      二、今日感悟
      - 今日工作总结：回头看提交记录，一个半月改了不少。
      - 明日工作计划：
      三、每日打卡
      - [ ] 背单词
      - [x] 拉伸十分钟
    steps:
      - {tick_today: changelog}
      - {accept: puzzles, by: tick}
      - {command: done, task: mistakes}
  - day: 2026-07-19
    note: |
      一、今日完成情况
      二、今日感悟
      - 今日工作总结：仓库公开了。
      - 明日工作计划：
      三、每日打卡
      - [x] 背单词
      - [ ] 拉伸十分钟
    steps:
      - {say: "账单助手今天开源了！", reply: "恭喜，目标达成。", calls: [{change_task: release, status: done}]}
  - day: 2026-07-20
  - day: 2026-07-21
    note: |
      一、今日完成情况
      - 未完成–读书：DDIA 第6章
      - 未完成–回复第一个 issue
      二、今日感悟
      - 今日工作总结：居然有人提 issue 了。
      - 明日工作计划：
      三、每日打卡
      - [x] 背单词
      - [ ] 拉伸十分钟
  - day: 2026-07-22
    note: |
      一、今日完成情况
      - 已完成–回复第一个 issue
      二、今日感悟
      - 今日工作总结：DDIA 第6章在地铁上读完了。
      - 明日工作计划：
      三、每日打卡
      - [x] 背单词
      - [x] 拉伸十分钟
    steps:
      - {command: done, task: mistakes}
    told:
      - {quote: "DDIA 第6章在地铁上读完了", done: chapter6}
  - day: 2026-07-23
    steps:
      - {command: count, task: puzzles, with: [45]}
  - day: 2026-07-24
    note: |
      一、今日完成情况
      - 未完成–预约洗牙
      二、今日感悟
      - 今日工作总结：JVM 今天到期，只学了一半。
      - 明日工作计划：
      三、每日打卡
      - [x] 背单词
      - [x] 拉伸十分钟
  - day: 2026-07-25
    note: |
      一、今日完成情况
      - 已完成–预约洗牙
      二、今日感悟
      - 今日工作总结：歇了一天。
      - 明日工作计划：
      三、每日打卡
      - [x] 背单词
      - [ ] 拉伸十分钟
    steps:
      - {command: done, task: mistakes}
  - day: 2026-07-26
    note: |
      一、今日完成情况
      - 未完成–账单助手：支持信用卡账单
      二、今日感悟
      - 今日工作总结：下个月少开几条线。
      - 明日工作计划：
      三、每日打卡
      - [x] 背单词
      - [x] 拉伸十分钟
truth:
  tasks:
    - {key: repo, wordings: ["账单助手：初始化仓库和 CI"], outcome: done, day: 2026-06-01}
    - {key: alipay, wordings: ["账单助手：解析支付宝导出的 CSV", "账单助手：解析支付宝导出的 CSV，卡在 GBK 编码", "账单助手：支付宝导出 CSV 的解析"], outcome: done, day: 2026-06-03}
    - {key: chapter3, wordings: ["读书：DDIA 第3章", "读书：读完 DDIA 第3章"], outcome: done, day: 2026-06-04}
    - {key: schema, wordings: ["设计流水表结构", "账单助手：设计流水表结构"], outcome: done, day: 2026-06-02}
    - {key: sql, wordings: ["SQL 练习 5/30", "SQL 练习 12/30", "SQL 练习 19/30", "SQL 练习 24/30", "SQL 练习 30/30"], outcome: done, day: 2026-06-25}
    - {key: wechat, wordings: ["账单助手：解析微信导出的 CSV"], outcome: done, day: 2026-06-05}
    - {key: resume, wordings: ["求职：更新简历里的项目经历"], outcome: done, day: 2026-07-16}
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
    - {key: chapter5, wordings: ["读书：DDIA 第5章"], outcome: done, day: 2026-07-07}
    - {key: rules, wordings: ["账单助手：写关键词分类规则", "账单助手：关键词分类规则"], outcome: done, day: 2026-06-23}
    - {key: upgrade, wordings: ["账单助手：升级 SQLAlchemy"], outcome: done, day: 2026-06-22}
    - {key: expenses, wordings: ["工作：提交培训费报销单"], outcome: done, day: 2026-06-26}
    - {key: bank, wordings: ["账单助手：解析招行导出的 PDF", "账单助手：解析招行导出的 PDF，跨页表格对不齐"], outcome: dropped, day: 2026-07-01}
    - {key: import_tests, wordings: ["给导入模块补单元测试", "账单助手：导入模块补单元测试"], outcome: done, day: 2026-06-25}
    - {key: report_tests, wordings: ["账单助手：报表模块补单元测试"], outcome: done, day: 2026-06-30}
    - {key: deploy, wordings: ["账单助手：部署到 NAS", "账单助手：用 Docker 部署到 NAS"], outcome: done, day: 2026-06-27}
    - {key: domain, wordings: ["续费博客域名"], outcome: done, day: 2026-06-27}
    - {key: post, wordings: ["博客：写一篇账单分类的复盘"], outcome: done, day: 2026-07-18}
    - {key: readme, wordings: ["账单助手：写使用说明"], outcome: done, day: 2026-06-28}
    - {key: export, wordings: ["给报表加 Excel 导出"], outcome: done, day: 2026-07-10}
    - {key: usable, wordings: ["最优先：2026-06-30 前让账单助手能日常使用。", "最优先：让账单助手能日常使用"], outcome: done, day: 2026-06-29}
    - {key: mistakes, wordings: ["每周三、周六整理错题", "整理错题"], outcome: unfinished}
    - {key: jvm, wordings: ["学完 JVM"], outcome: unfinished}
    - {key: memory, wordings: ["内存区域"], outcome: done, day: 2026-06-10, meant_for: 2026-06-10}
    - {key: loading, wordings: ["类加载机制"], outcome: done, day: 2026-06-13, meant_for: 2026-06-13}
    - {key: collectors, wordings: ["垃圾回收算法"], outcome: done, day: 2026-06-25, meant_for: 2026-06-24}
    - {key: g1, wordings: ["G1 和 ZGC"], outcome: done, day: 2026-07-12, meant_for: 2026-06-30}
    - {key: bytecode, wordings: ["字节码"], outcome: unfinished, meant_for: 2026-07-06}
    - {key: jit, wordings: ["即时编译"], outcome: unfinished, meant_for: 2026-07-12}
    - {key: locks, wordings: ["锁优化"], outcome: unfinished, meant_for: 2026-07-17}
    - {key: tuning, wordings: ["线上调优案例"], outcome: unfinished, meant_for: 2026-07-22}
    - {key: release, wordings: ["开源账单助手", "7月20日前开源账单助手"], outcome: done, day: 2026-07-19}
    - {key: sample, wordings: ["准备脱敏的示例账单"], outcome: done, day: 2026-07-02, meant_for: 2026-07-02}
    - {key: wizard, wordings: ["写首次启动向导"], outcome: done, day: 2026-07-06, meant_for: 2026-07-06}
    - {key: image, wordings: ["发布多架构镜像"], outcome: done, day: 2026-07-10, meant_for: 2026-07-09}
    - {key: trial, wordings: ["请两位同事试用"], outcome: done, day: 2026-07-13, meant_for: 2026-07-14}
    - {key: changelog, wordings: ["写更新日志"], outcome: done, day: 2026-07-18, meant_for: 2026-07-18}
    - {key: puzzles, wordings: ["刷 100 道算法题"], outcome: unfinished}
    - {key: screen, wordings: ["修阳台的纱窗"], outcome: done, day: 2026-07-07}
    - {key: rent, wordings: ["给房东转下季度房租"], outcome: done, day: 2026-07-13}
    - {key: chapter6, wordings: ["读书：DDIA 第6章"], outcome: done, day: 2026-07-22}
    - {key: reply, wordings: ["回复第一个 issue"], outcome: done, day: 2026-07-22}
    - {key: teeth, wordings: ["预约洗牙"], outcome: done, day: 2026-07-25}
    - {key: credit, wordings: ["账单助手：支持信用卡账单"], outcome: unfinished}
  goals:
    - {task: release, due: 2026-07-20, course: met, done: 5, total: 5}
    - {task: jvm, due: 2026-07-24, course: slips, kept_up_until: 2026-06-30, done: 4, total: 8}
    - {task: puzzles, due: 2026-08-20, course: goes on, done: 45, total: 100}
  routine: {task: mistakes, from: 2026-06-01, weekdays: [Wed, Sat]}
  holiday: [2026-06-15, 2026-06-21]
  habits: ["背单词", "拉伸十分钟"]
  changes_of_mind:
    - earlier: {day: 2026-06-03, quote: "我决定流水分类全部交给大模型，手写规则根本维护不过来。"}
      later: {day: 2026-06-22, quote: "我改主意了，流水分类不再交给大模型，还是手写规则可靠。"}
