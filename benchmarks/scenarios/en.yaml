# Invented and model-labelled, without sight of the task ledger's code.
# Checkboxes, open tasks copied forward, and a holiday from 2026-06-11 to 2026-06-17.
# The talk is planned in a chat and is met. The networking course is in the Brain, and stalls in July.
language: en
timezone: Europe/London
daily_folder: Daily
files:
  ".obsidian/daily-notes.json": |
    {"folder": "Daily", "format": "YYYY-MM-DD", "template": "Templates/Daily"}
  "Templates/Daily.md": |
    ## Habits
    - [ ] Flashcards
    - [ ] Go for a run
    ## Tasks
    ## Notes
    ## Tomorrow
  "Steward/Brain/Goals.md": |
    # Goals
    - Top priority: have pingboard running at home by 2026-06-28.
    - Pass the CKA exam by 2026-08-31.
    - Finish the networking course by 24 July
        - [ ] Subnets and routing tables
        - [ ] How DNS resolves a name
        - [ ] The TCP handshake
        - [ ] NAT and port forwarding
        - [ ] Firewalls with nftables
        - [ ] Load balancers
        - [ ] Overlay networks
        - [ ] Debugging with tcpdump
    - At most three tasks a day.
    - Away from 2026-06-11 to 2026-06-17; plan nothing.
days:
  - day: 2026-06-01
    note: |
      ## Habits
      - [x] Flashcards
      - [x] Go for a run
      ## Tasks
      - [x] Create the Go module for pingboard
      - [ ] Write the HTTP checker
      - [ ] Read chapter 3 of Concurrency in Go
      ## Notes
      The home server was down for two days and nobody noticed, hence pingboard.
      ## Tomorrow
      - [ ] Load targets from a YAML file
  - day: 2026-06-02
    note: |
      ## Habits
      - [x] Flashcards
      - [ ] Go for a run
      ## Tasks
      - [x] Write the HTTP checker with timeouts
      - [ ] Read chapter 3 of Concurrency in Go
      - [ ] Load targets from a YAML file
      - [ ] Kubernetes labs 2/12
      - [ ] Book the CKA exam
      ## Notes
      The default HTTP client never times out.
      ## Tomorrow
  - day: 2026-06-03
    note: |
      ## Habits
      - [x] Flashcards
      - [x] Go for a run
      ## Tasks
      - [x] Write the HTTP checker with timeouts
      - [ ] Read chapter 3 of Concurrency in Go
      - [x] Load the targets from a YAML config file
      - [ ] Kubernetes labs 2/12
      - [ ] Book the CKA exam
      - [ ] Write the DNS checker
      ## Notes
      I decided to keep the check results in Postgres, because I want a real database behind this.
      ## Tomorrow
    steps:
      - {command: defer, task: exam, with: [2026-06-05]}
  - day: 2026-06-04
    note: |
      ## Habits
      - [ ] Flashcards
      - [x] Go for a run
      ## Tasks
      - [x] Read chapter 3 of Concurrency in Go
      - [ ] Kubernetes labs 4/12
      - [ ] Write the DNS checker
      - [ ] Review Tomasz's pull request
      ## Notes
      Closing a channel is the job of the sender.
      ## Tomorrow
      - [ ] Read chapter 4 of Concurrency in Go
      - Store check results in Postgres
    steps:
      - {edit: "Steward/Brain/Goals.md", old: "[ ] Subnets and routing tables", new: "[x] Subnets and routing tables"}
  - day: 2026-06-05
    note: |
      ## Habits
      - [x] Flashcards
      - [ ] Go for a run
      ## Tasks
      - [ ] Kubernetes labs 4/12
      - [x] Write the DNS checker
      - [ ] Review Tomasz's pull request
      - [ ] Read chapter 4 of Concurrency in Go
      - [/] Store check results in Postgres
      - [ ] Book the CKA exam
      - [ ] Fix the goroutine leak in the scheduler
      ## Notes
      Memory climbs all night. Something never exits.
      ## Tomorrow
    steps:
      - {say: "I'm not ready to book the CKA exam. Push it to the 19th.", reply: "Moved to 2026-06-19.", calls: [{change_task: exam, planned: 2026-06-19}]}
  - day: 2026-06-06
    note: |
      ## Habits
      - [x] Flashcards
      - [x] Go for a run
      ## Tasks
      - [ ] Kubernetes labs 4/12
      - [ ] Read chapter 4 of Concurrency in Go
      - [x] Store check results in Postgres
      - [ ] Fix the goroutine leak in the scheduler
      - [ ] Try SMS alerts
      - [ ] Submit the training invoice 📅 2026-06-09
      ## Notes
      - A latency graph would be nice one day
      - Postgres takes 200 MB doing nothing
      ## Tomorrow
  - day: 2026-06-07
    note: |
      ## Habits
      - [ ] Flashcards
      - [ ] Go for a run
      ## Tasks
      ## Notes
      ## Tomorrow
    steps:
      - {say: "I want to check the server backups every Monday and Thursday.", reply: "Added.", calls: [{add_task: backups, repeat: "every Monday and Thursday"}]}
  - day: 2026-06-08
    note: |
      ## Habits
      - [x] Flashcards
      - [ ] Go for a run
      ## Tasks
      - [ ] Kubernetes labs 7/12
      - [ ] Read chapter 4 of Concurrency in Go
      - [ ] Fix the goroutine leak in the scheduler
      - [ ] Try SMS alerts
      - [ ] Submit the training invoice 📅 2026-06-09
      - [ ] Send an email alert when a check fails
      ## Notes
      pprof shows 4,000 goroutines stuck on one send.
      ## Tomorrow
    steps:
      - {edit: "Daily/2026-06-05.md", old: "- [ ] Review Tomasz's pull request", new: "- [x] Review Tomasz's pull request"}
      - {say: "Just fixed the goroutine leak. The ticker loop ignored its context.", reply: "Marked done.", calls: [{change_task: leak, status: done}]}
      - {command: done, task: backups}
  - day: 2026-06-09
    note: |
      ## Habits
      - [x] Flashcards
      - [x] Go for a run
      ## Tasks
      - [ ] Kubernetes labs 7/12
      - [ ] Finish chapter 4 of Concurrency in Go
      - [ ] Fix the goroutine leak in the scheduler
      - [-] Try SMS alerts
      - [ ] Submit the training invoice 📅 2026-06-09
      - [x] Send an email alert when a check fails twice
      - [ ] Build the status page
      - [ ] Return the library books
      ## Notes
      Texts cost money and I read email anyway.
      ## Tomorrow
      - [ ] Set an out-of-office reply
    steps:
      - {tick_today: invoice}
      - {edit: "Steward/Brain/Goals.md", old: "[ ] How DNS resolves a name", new: "[x] How DNS resolves a name"}
  - day: 2026-06-10
    note: |
      ## Habits
      - [ ] Flashcards
      - [x] Go for a run
      ## Tasks
      - [ ] Kubernetes labs 7/12
      - [x] Finish chapter 4 of Concurrency in Go
      - [ ] Fix the goroutine leak in the scheduler
      - [ ] Build the status page
      - [x] Set an out-of-office reply
      - [ ] Write a Helm chart
      ## Notes
      Walking in the Highlands for seven days. No laptop.
      ## Tomorrow
    steps:
      - {command: done, task: library}
      - {rest: 2026-06-17}
  - day: 2026-06-11
  - day: 2026-06-12
  - day: 2026-06-13
  - day: 2026-06-14
  - day: 2026-06-15
  - day: 2026-06-16
  - day: 2026-06-17
  - day: 2026-06-18
    note: |
      ## Habits
      - [ ] Flashcards
      - [ ] Go for a run
      ## Tasks
      - [ ] Kubernetes labs 7/12
      - [ ] Build the status page
      - [ ] Write a Helm chart
      - [x] Update the Go dependencies
      - [ ] Read chapter 5 of Concurrency in Go
      ## Notes
      Back, tired, and the checks ran the whole time.
      ## Tomorrow
    steps:
      - {say: "I'm back from holiday. Where was I?", reply: "The status page was next. Start there; the rest can wait."}
      - {command: done, task: backups}
  - day: 2026-06-19
    note: |
      ## Habits
      - [x] Flashcards
      - [ ] Go for a run
      ## Tasks
      - [ ] Kubernetes labs 7/12
      - [/] Build the public status page
        - [ ] Show uptime for the last 30 days
        - [ ] List recent incidents
      - [ ] Write a Helm chart
      - [ ] Read chapter 5 of Concurrency in Go
      - [ ] Book the CKA exam
      ## Notes
      I think server-rendered HTML is all this page needs.
      ## Tomorrow
    steps:
      - {command: defer, task: exam, with: [2026-06-30]}
  - day: 2026-06-20
    note: |
      ## Habits
      - [x] Flashcards
      - [x] Go for a run
      ## Tasks
      - [ ] Kubernetes labs 9/12
      - [x] Build the public status page
        - [x] Show uptime for the last 30 days
        - [ ] List recent incidents
      - [ ] Write a Helm chart
      - [ ] Read chapter 5 of Concurrency in Go
      ## Notes
      I changed my mind about Postgres: SQLite is plenty for the check results. The page is live; the incident list can follow.
      ## Tomorrow
      - [ ] Move storage to SQLite
    steps:
      - {command: done, task: tcp}
  - day: 2026-06-21
  - day: 2026-06-22
    note: |
      ## Habits
      - [x] Flashcards
      - [ ] Go for a run
      ## Tasks
      - [ ] Kubernetes labs 9/12
      - [ ] List recent incidents
      - [ ] Write a Helm chart
      - [ ] Read chapter 5 of Concurrency in Go
      - [x] Move the storage layer to SQLite
      - [ ] Rotate the SMTP password 📅 2026-06-25
      ## Notes
      One binary and one file now.
      ## Tomorrow
      - Practise an etcd restore
      - [ ] Add tests for the checkers
    steps:
      - {say: "Drop the Helm chart. It will run on one Pi, not a cluster.", reply: "Dropped.", calls: [{change_task: helm, status: dropped}]}
      - {command: done, task: backups}
  - day: 2026-06-23
    note: |
      ## Habits
      - [x] Flashcards
      - [x] Go for a run
      ## Tasks
      - [ ] Kubernetes labs 9/12
      - [x] List recent incidents
      - [ ] Read chapter 5 of Concurrency in Go
      - [ ] Rotate the SMTP password 📅 2026-06-25
      - [x] Practise an etcd restore
      - [ ] Add tests for the checkers
      - [ ] Add tests for the alerts
      ## Notes
      The restore worked on the third try.
      ## Tomorrow
    steps:
      - {say: "Remind me to deploy pingboard to the Raspberry Pi.", reply: "Added.", calls: [{add_task: deploy}]}
  - day: 2026-06-24
    note: |
      ## Habits
      - [ ] Flashcards
      - [x] Go for a run
      ## Tasks
      - [ ] Kubernetes labs 9/12
      - [x] Read chapter 5 of Concurrency in Go
      - [ ] Rotate the SMTP password 📅 2026-06-25
      - [x] Add tests for the checkers
      - [ ] Add tests for the alerts
      - [ ] Deploy pingboard to the Raspberry Pi
      ## Notes
      httptest makes a slow server easy to fake.
      ## Tomorrow
      - [ ] Read chapter 6 of Concurrency in Go
  - day: 2026-06-25
    note: |
      ## Habits
      - [x] Flashcards
      - [ ] Go for a run
      ## Tasks
      - [ ] Kubernetes labs 9/12
      - [ ] Rotate the SMTP password 📅 2026-06-25
      - [ ] Add tests for the alerts
      - [x] Deploy pingboard on the Pi
      - [ ] Read chapter 6 of Concurrency in Go
      - [ ] Take mock exam 1
      ## Notes
      Cross-compiling took two environment variables. On the train I finished the module on NAT and port forwarding.
      ## Tomorrow
    steps:
      - {tick_today: key}
      - {command: add, task: card}
    told:
      - {quote: "I finished the module on NAT and port forwarding", done: nat}
  - day: 2026-06-26
    note: |
      ## Habits
      - [x] Flashcards
      - [x] Go for a run
      ## Tasks
      - [x] Kubernetes labs 12/12
      - [ ] Add tests for the alerts
      - [ ] Read chapter 6 of Concurrency in Go
      - [ ] Take mock exam 1
      - [ ] Write the README
      - [ ] Order a spare SD card
      ## Notes
      Nearly done with the alert tests, but the fake clock is flaky.
      ## Tomorrow
    steps:
      - {say: "I thought the alert tests were done, but one still fails.", reply: "They stay open. Fix the fake clock first."}
      - {accept: nat, by: tick}
  - day: 2026-06-27
    note: |
      ## Habits
      - [x] Flashcards
      - [ ] Go for a run
      ## Tasks
      - [ ] Add tests for the alerts
      - [ ] Read chapter 6 of Concurrency in Go
      - [x] Take mock exam 1
      - [ ] Take mock exam 2
      - [ ] Write the README
      - [ ] Order a spare SD card
      - [ ] Warn before TLS certificates expire
      ## Notes
      Scored 61%. Network policies cost me the most.
      ## Tomorrow
    steps:
      - {command: done, task: card}
  - day: 2026-06-28
    note: |
      ## Habits
      - [x] Flashcards
      - [x] Go for a run
      ## Tasks
      - [ ] Add tests for the alerts
      - [ ] Read chapter 6 of Concurrency in Go
      - [ ] Take mock exam 2
      - [x] Write the README and add a screenshot
      - [ ] Warn before TLS certificates expire
      ## Notes
      pingboard caught its first real outage.
      ## Tomorrow
      - [ ] Revise network policies
  - day: 2026-06-29
    note: |
      ## Habits
      - [x] Flashcards
      - [x] Go for a run
      ## Tasks
      - [ ] Add tests for the alerts
      - [ ] Read chapter 6 of Concurrency in Go
      - [ ] Take mock exam 2
      - [ ] Warn before TLS certificates expire
      - [ ] Revise network policies
      ## Notes
      The Go meetup has a free slot in July, and I said yes.
      ## Tomorrow
    steps:
      - {command: done, task: pingboard}
      - {command: done, task: backups}
      - say: "Plan it for me: give a talk about pingboard by 22 July."
        reply: "Here are six steps, each with its day."
        calls:
          - {add_task: talk, goal: true, due: "22 July"}
          - {add_task: abstract, parent: talk, planned: 2026-07-01}
          - {add_task: outline, parent: talk, planned: 2026-07-04}
          - {add_task: diagram, parent: talk, planned: 2026-07-08}
          - {add_task: slides, parent: talk, planned: 2026-07-12}
          - {add_task: recording, parent: talk, planned: 2026-07-15}
          - {add_task: rehearsal, parent: talk, planned: 2026-07-19}
  - day: 2026-06-30
    note: |
      ## Habits
      - [x] Flashcards
      - [ ] Go for a run
      ## Tasks
      - [x] Book the CKA exam
      - [ ] Add tests for the alerts
      - [ ] Read chapter 6 of Concurrency in Go
      - [ ] Take mock exam 2
      - [ ] Warn before TLS certificates expire
      - [ ] Revise network policies
      ## Notes
      The alert tests finally pass, all of them. The clock needed a mutex.
      ## Tomorrow
    steps:
      - {command: add, task: questions, with: [--goal, --target, 80, --due, "15 August"]}
    told:
      - {quote: "The alert tests finally pass", done: alert_tests}
  - day: 2026-07-01
    note: |
      ## Habits
      - [x] Flashcards
      - [ ] Go for a run
      ## Tasks
      - [ ] Read chapter 6 of Concurrency in Go
      - [ ] Take mock exam 2
      - [ ] Warn before TLS certificates expire
      - [ ] Revise network policies
      ## Notes
      Got through 6 practice questions over lunch.
      ## Tomorrow
    steps:
      - {accept: alert_tests, by: tick}
      - {tick_today: abstract}
    told:
      - {quote: "Got through 6 practice questions", count: questions, detail: "+6"}
  - day: 2026-07-02
    note: |
      ## Habits
      - [ ] Flashcards
      - [x] Go for a run
      ## Tasks
      - [x] Revise network policies
      - [ ] Read chapter 6 of Concurrency in Go
      - [ ] Take mock exam 2
      - [ ] Warn before TLS certificates expire
      - [ ] Get the bike serviced
      ## Notes
      An empty pod selector matches every pod.
      ## Tomorrow
    steps:
      - {accept: questions, by: tick}
      - {command: done, task: backups}
  - day: 2026-07-03
    note: |
      ## Habits
      - [x] Flashcards
      - [ ] Go for a run
      ## Tasks
      - [ ] Read chapter 6 of Concurrency in Go
      - [ ] Take mock exam 2
      - [ ] Warn before TLS certificates expire
      - [ ] Get the bike serviced
      ## Notes
      The TLS expiry warning is finished.
      ## Tomorrow
    steps:
      - {command: count, task: questions, with: ["+5"]}
    told:
      - {quote: "The TLS expiry warning is finished", done: tls}
  - day: 2026-07-04
    note: |
      ## Habits
      - [x] Flashcards
      - [ ] Go for a run
      ## Tasks
      - [ ] Read chapter 6 of Concurrency in Go
      - [ ] Take mock exam 2
      - [ ] Warn before TLS certificates expire
      - [ ] Get the bike serviced
      ## Notes
      Spoke too soon: wildcard certificates crash it. I wrote the outline of the talk in the cafe.
      ## Tomorrow
    steps:
      - {reject: tls, by: tick}
    told:
      - {quote: "I wrote the outline of the talk", done: outline}
  - day: 2026-07-05
    steps:
      - {say: "Yes, the outline is done.", reply: "Recorded.", calls: [{answer_proposal: outline, accept: true}]}
  - day: 2026-07-06
    note: |
      ## Habits
      - [ ] Flashcards
      - [ ] Go for a run
      ## Tasks
      - [x] Read chapter 6 of Concurrency in Go
      - [ ] Take mock exam 2
      - [ ] Warn before TLS certificates expire
      - [ ] Get the bike serviced
      - [ ] Try Grafana for the latency graph
      ## Notes
      Picked the bike up from its service, good as new.
      ## Tomorrow
    steps:
      - {command: done, task: backups}
    told:
      - {quote: "Picked the bike up from its service", done: bike}
  - day: 2026-07-07
    note: |
      ## Habits
      - [x] Flashcards
      - [ ] Go for a run
      ## Tasks
      - [ ] Take mock exam 2
      - [ ] Warn before TLS certificates expire
      - [ ] Try Grafana for the latency graph
      - [ ] Send the tax form to Priya
      ## Notes
      Did 8 more practice questions. The networking course has not been opened since June.
      ## Tomorrow
    told:
      - {quote: "Did 8 more practice questions", count: questions, detail: "+8"}
  - day: 2026-07-08
    note: |
      ## Habits
      - [x] Flashcards
      - [x] Go for a run
      ## Tasks
      - [x] Draw the architecture diagram
      - [ ] Take mock exam 2
      - [ ] Warn before TLS certificates expire
      - [ ] Try Grafana for the latency graph
      - [ ] Send the tax form to Priya
      ## Notes
      I am giving up on Grafana; it needs more memory than the Pi has.
      ## Tomorrow
    steps:
      - {accept: questions, by: command}
    told:
      - {quote: "I am giving up on Grafana", dropped: grafana}
  - day: 2026-07-09
    note: |
      ## Habits
      - [x] Flashcards
      - [ ] Go for a run
      ## Tasks
      - [ ] Take mock exam 2
      - [ ] Warn before TLS certificates expire
      - [ ] Send the tax form to Priya
      ## Notes
      The slides will have to wait until 13 July, as my sister is visiting.
      ## Tomorrow
    steps:
      - {accept: grafana, by: tick}
    told:
      - {quote: "The slides will have to wait until 13 July", moved: slides, detail: "13 July"}
  - day: 2026-07-10
    note: |
      ## Habits
      - [ ] Flashcards
      - [ ] Go for a run
      ## Tasks
      - [ ] Take mock exam 2
      - [ ] Warn before TLS certificates expire
      - [ ] Send the tax form to Priya
      ## Notes
      The TLS warning is really done now, wildcards included.
      ## Tomorrow
    steps:
      - {accept: slides, by: tick}
      - {say: "I did 7 practice questions today.", reply: "Counted.", calls: [{change_task: questions, count: "+7"}]}
    told:
      - {quote: "The TLS warning is really done now", done: tls}
  - day: 2026-07-11
    steps:
      - {accept: tls, by: command}
  - day: 2026-07-12
  - day: 2026-07-13
    note: |
      ## Habits
      - [x] Flashcards
      - [ ] Go for a run
      ## Tasks
      - [ ] Take mock exam 2
      - [ ] Send the tax form to Priya
      - [ ] Read chapter 7 of Concurrency in Go
      ## Notes
      Fourteen slides, and no bullet points. I need to ring the dentist.
      ## Tomorrow
    steps:
      - {tick_today: slides}
      - {command: done, task: backups}
    told:
      - {quote: "I need to ring the dentist", todo: dentist}
  - day: 2026-07-14
    note: |
      ## Habits
      - [ ] Flashcards
      - [x] Go for a run
      ## Tasks
      - [x] Firewalls with nftables
      - [ ] Take mock exam 2
      - [ ] Send the tax form to Priya
      - [ ] Read chapter 7 of Concurrency in Go
      ## Notes
      One evening of networking, at last.
      ## Tomorrow
    steps:
      - {accept: dentist, by: tick}
      - {say: "Sent the tax form to Priya this morning, by the way. How do I make a terminal recording legible?", reply: "Use a large font and a short prompt."}
    told:
      - {quote: "Sent the tax form to Priya this morning", done: tax}
  - day: 2026-07-15
    note: |
      ## Habits
      - [x] Flashcards
      - [ ] Go for a run
      ## Tasks
      - [ ] Take mock exam 2
      - [ ] Read chapter 7 of Concurrency in Go
      - [ ] Ring the dentist
      ## Notes
      I am dropping mock exam 2, it only scares me.
      ## Tomorrow
    steps:
      - {accept: tax, by: tick}
    told:
      - {quote: "I am dropping mock exam 2", dropped: mock2}
  - day: 2026-07-16
    note: |
      ## Habits
      - [x] Flashcards
      - [ ] Go for a run
      ## Tasks
      - [x] Ring the dentist
      - [ ] Take mock exam 2
      - [ ] Read chapter 7 of Concurrency in Go
      ## Notes
      Recorded the demo, a day late and on the fifth take.
      ## Tomorrow
    steps:
      - {reject: mock2, by: command}
      - {command: done, task: backups}
    told:
      - {quote: "Recorded the demo", done: recording}
  - day: 2026-07-17
    note: |
      ## Habits
      - [x] Flashcards
      - [x] Go for a run
      ## Tasks
      - [ ] Take mock exam 2
      - [ ] Read chapter 7 of Concurrency in Go
      ## Notes
      Another 9 practice questions, mostly on storage.
      ## Tomorrow
    steps:
      - {accept: recording, by: tick}
    told:
      - {quote: "Another 9 practice questions", count: questions, detail: "+9"}
  - day: 2026-07-18
    note: |
      ## Habits
      - [ ] Flashcards
      - [ ] Go for a run
      ## Tasks
      - [x] Take mock exam 2
      - [ ] Read chapter 7 of Concurrency in Go
      ## Notes
      Scored 74% this time.
      ## Tomorrow
    steps:
      - {accept: questions, by: tick}
  - day: 2026-07-19
    note: |
      ## Habits
      - [x] Flashcards
      - [ ] Go for a run
      ## Tasks
      - [ ] Read chapter 7 of Concurrency in Go
      ## Notes
      Tomasz says the talk is five minutes too long.
      ## Tomorrow
    steps:
      - {tick_today: rehearsal}
  - day: 2026-07-20
    note: |
      ## Habits
      - [x] Flashcards
      - [x] Go for a run
      ## Tasks
      - [ ] Read chapter 7 of Concurrency in Go
      ## Notes
      Cut the part about Postgres from the talk.
      ## Tomorrow
    steps:
      - {command: done, task: backups}
  - day: 2026-07-21
    note: |
      ## Habits
      - [x] Flashcards
      - [ ] Go for a run
      ## Tasks
      - [ ] Read chapter 7 of Concurrency in Go
      ## Notes
      Thirty people came, and two want to run pingboard.
      ## Tomorrow
    steps:
      - {say: "I gave the talk about pingboard tonight!", reply: "Well done.", calls: [{change_task: talk, status: done}]}
  - day: 2026-07-22
  - day: 2026-07-23
    note: |
      ## Habits
      - [x] Flashcards
      - [x] Go for a run
      ## Tasks
      - [ ] Read chapter 7 of Concurrency in Go
      ## Notes
      Finished chapter 7 in the bath.
      ## Tomorrow
    steps:
      - {command: done, task: backups}
      - {command: count, task: questions, with: [44]}
    told:
      - {quote: "Finished chapter 7", done: chapter7}
  - day: 2026-07-24
    note: |
      ## Habits
      - [x] Flashcards
      - [ ] Go for a run
      ## Tasks
      - [ ] Publish the slides
      ## Notes
      The course was due today, and three modules are left.
      ## Tomorrow
  - day: 2026-07-25
    note: |
      ## Habits
      - [x] Flashcards
      - [ ] Go for a run
      ## Tasks
      - [x] Publish the slides
      ## Notes
      A quiet day.
      ## Tomorrow
  - day: 2026-07-26
    note: |
      ## Habits
      - [ ] Flashcards
      - [x] Go for a run
      ## Tasks
      - [ ] Answer the first bug report
      ## Notes
      A stranger runs pingboard on a router.
      ## Tomorrow
truth:
  tasks:
    - {key: module, wordings: ["Create the Go module for pingboard"], outcome: done, day: 2026-06-01}
    - {key: http_check, wordings: ["Write the HTTP checker", "Write the HTTP checker with timeouts"], outcome: done, day: 2026-06-02}
    - {key: chapter3, wordings: ["Read chapter 3 of Concurrency in Go"], outcome: done, day: 2026-06-04}
    - {key: config, wordings: ["Load targets from a YAML file", "Load the targets from a YAML config file"], outcome: done, day: 2026-06-03}
    - {key: labs, wordings: ["Kubernetes labs 2/12", "Kubernetes labs 4/12", "Kubernetes labs 7/12", "Kubernetes labs 9/12", "Kubernetes labs 12/12"], outcome: done, day: 2026-06-26}
    - {key: dns_check, wordings: ["Write the DNS checker"], outcome: done, day: 2026-06-05}
    - {key: exam, wordings: ["Book the CKA exam"], outcome: done, day: 2026-06-30}
    - {key: chapter4, wordings: ["Read chapter 4 of Concurrency in Go", "Finish chapter 4 of Concurrency in Go"], outcome: done, day: 2026-06-10}
    - {key: review, wordings: ["Review Tomasz's pull request"], outcome: done, day: 2026-06-08}
    - {key: storage, wordings: ["Store check results in Postgres"], outcome: done, day: 2026-06-06}
    - {key: leak, wordings: ["Fix the goroutine leak in the scheduler"], outcome: done, day: 2026-06-08}
    - {key: sms, wordings: ["Try SMS alerts"], outcome: dropped, day: 2026-06-09}
    - {key: invoice, wordings: ["Submit the training invoice"], outcome: done, day: 2026-06-09}
    - {key: email, wordings: ["Send an email alert when a check fails", "Send an email alert when a check fails twice"], outcome: done, day: 2026-06-09}
    - {key: library, wordings: ["Return the library books"], outcome: done, day: 2026-06-10}
    - {key: status_page, wordings: ["Build the status page", "Build the public status page"], outcome: done, day: 2026-06-20}
    - {key: away, wordings: ["Set an out-of-office reply"], outcome: done, day: 2026-06-10}
    - {key: chapter5, wordings: ["Read chapter 5 of Concurrency in Go"], outcome: done, day: 2026-06-24}
    - {key: helm, wordings: ["Write a Helm chart"], outcome: dropped, day: 2026-06-22}
    - {key: updates, wordings: ["Update the Go dependencies"], outcome: done, day: 2026-06-18}
    - {key: sqlite, wordings: ["Move storage to SQLite", "Move the storage layer to SQLite"], outcome: done, day: 2026-06-22}
    - {key: uptime, wordings: ["Show uptime for the last 30 days"], outcome: done, day: 2026-06-20}
    - {key: incidents, wordings: ["List recent incidents"], outcome: done, day: 2026-06-23}
    - {key: restore, wordings: ["Practise an etcd restore"], outcome: done, day: 2026-06-23}
    - {key: checker_tests, wordings: ["Add tests for the checkers"], outcome: done, day: 2026-06-24}
    - {key: alert_tests, wordings: ["Add tests for the alerts"], outcome: done, day: 2026-06-30}
    - {key: key, wordings: ["Rotate the SMTP password"], outcome: done, day: 2026-06-25}
    - {key: deploy, wordings: ["Deploy pingboard to the Raspberry Pi", "Deploy pingboard on the Pi"], outcome: done, day: 2026-06-25}
    - {key: mock1, wordings: ["Take mock exam 1"], outcome: done, day: 2026-06-27}
    - {key: mock2, wordings: ["Take mock exam 2"], outcome: done, day: 2026-07-18}
    - {key: card, wordings: ["Order a spare SD card"], outcome: done, day: 2026-06-27}
    - {key: readme, wordings: ["Write the README", "Write the README and add a screenshot"], outcome: done, day: 2026-06-28}
    - {key: chapter6, wordings: ["Read chapter 6 of Concurrency in Go"], outcome: done, day: 2026-07-06}
    - {key: tls, wordings: ["Warn before TLS certificates expire"], outcome: done, day: 2026-07-10}
    - {key: policies, wordings: ["Revise network policies"], outcome: done, day: 2026-07-02}
    - {key: pingboard, wordings: ["Top priority: have pingboard running at home by 2026-06-28.", "Top priority: have pingboard running at home"], outcome: done, day: 2026-06-29}
    - {key: cka, wordings: ["Pass the CKA exam by 2026-08-31.", "Pass the CKA exam"], outcome: unfinished}
    - {key: course, wordings: ["Finish the networking course", "Finish the networking course by 24 July"], outcome: unfinished}
    - {key: subnets, wordings: ["Subnets and routing tables"], outcome: done, day: 2026-06-04}
    - {key: names, wordings: ["How DNS resolves a name"], outcome: done, day: 2026-06-09}
    - {key: tcp, wordings: ["The TCP handshake"], outcome: done, day: 2026-06-20}
    - {key: nat, wordings: ["NAT and port forwarding"], outcome: done, day: 2026-06-25}
    - {key: firewalls, wordings: ["Firewalls with nftables"], outcome: done, day: 2026-07-14}
    - {key: balancers, wordings: ["Load balancers"], outcome: unfinished}
    - {key: overlays, wordings: ["Overlay networks"], outcome: unfinished}
    - {key: tcpdump, wordings: ["Debugging with tcpdump"], outcome: unfinished}
    - {key: backups, wordings: ["Check the server backups"], outcome: unfinished}
    - {key: talk, wordings: ["Give a talk about pingboard"], outcome: done, day: 2026-07-21}
    - {key: abstract, wordings: ["Send the abstract"], outcome: done, day: 2026-07-01, meant_for: 2026-07-01}
    - {key: outline, wordings: ["Outline the talk"], outcome: done, day: 2026-07-04, meant_for: 2026-07-04}
    - {key: diagram, wordings: ["Draw the architecture diagram"], outcome: done, day: 2026-07-08, meant_for: 2026-07-08}
    - {key: slides, wordings: ["Make the slides"], outcome: done, day: 2026-07-13, meant_for: 2026-07-13}
    - {key: recording, wordings: ["Record the demo"], outcome: done, day: 2026-07-16, meant_for: 2026-07-15}
    - {key: rehearsal, wordings: ["Rehearse with Tomasz"], outcome: done, day: 2026-07-19, meant_for: 2026-07-19}
    - {key: questions, wordings: ["Answer 80 practice questions"], outcome: unfinished}
    - {key: bike, wordings: ["Get the bike serviced"], outcome: done, day: 2026-07-06}
    - {key: grafana, wordings: ["Try Grafana for the latency graph"], outcome: dropped, day: 2026-07-08}
    - {key: tax, wordings: ["Send the tax form to Priya"], outcome: done, day: 2026-07-14}
    - {key: chapter7, wordings: ["Read chapter 7 of Concurrency in Go"], outcome: done, day: 2026-07-23}
    - {key: dentist, wordings: ["Ring the dentist"], outcome: done, day: 2026-07-16}
    - {key: publish, wordings: ["Publish the slides"], outcome: done, day: 2026-07-25}
    - {key: bug, wordings: ["Answer the first bug report"], outcome: unfinished}
  goals:
    - {task: talk, due: 2026-07-22, course: met, done: 6, total: 6}
    - {task: course, due: 2026-07-24, course: slips, kept_up_until: 2026-06-26, done: 5, total: 8}
    - {task: questions, due: 2026-08-15, course: goes on, done: 44, total: 80}
  routine: {task: backups, from: 2026-06-08, weekdays: [Mon, Thu]}
  holiday: [2026-06-11, 2026-06-17]
  habits: ["Flashcards", "Go for a run"]
  changes_of_mind:
    - earlier: {day: 2026-06-03, quote: "I decided to keep the check results in Postgres, because I want a real database behind this."}
      later: {day: 2026-06-20, quote: "I changed my mind about Postgres: SQLite is plenty for the check results."}
