# Invented and model-labelled, without sight of the task ledger's code.
# Checkboxes, open tasks copied forward, and a holiday from 2026-06-11 to 2026-06-17.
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
      - {command: defer, task: exam, until: 2026-06-05}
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
      - {say: "I'm not ready to book the CKA exam. Push it to the 19th.", reply: "Moved to 2026-06-19.", action: defer, task: exam, until: 2026-06-19}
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
      - {say: "Just fixed the goroutine leak. The ticker loop ignored its context.", reply: "Marked done.", action: done, task: leak}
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
      - {command: defer, task: exam, until: 2026-06-30}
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
      - {say: "Drop the Helm chart. It will run on one Pi, not a cluster.", reply: "Dropped.", action: drop, task: helm}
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
      - {say: "Remind me to deploy pingboard to the Raspberry Pi.", reply: "Added.", action: add, task: deploy}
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
      Cross-compiling took two environment variables.
      ## Tomorrow
    steps:
      - {tick_today: key}
      - {command: add, task: card}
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
truth:
  tasks:
    - {key: module, wordings: ["Create the Go module for pingboard"], outcome: done, day: 2026-06-01}
    - {key: http_check, wordings: ["Write the HTTP checker", "Write the HTTP checker with timeouts"], outcome: done, day: 2026-06-02}
    - {key: chapter3, wordings: ["Read chapter 3 of Concurrency in Go"], outcome: done, day: 2026-06-04}
    - {key: config, wordings: ["Load targets from a YAML file", "Load the targets from a YAML config file"], outcome: done, day: 2026-06-03}
    - {key: labs, wordings: ["Kubernetes labs 2/12", "Kubernetes labs 4/12", "Kubernetes labs 7/12", "Kubernetes labs 9/12", "Kubernetes labs 12/12"], outcome: done, day: 2026-06-26}
    - {key: dns_check, wordings: ["Write the DNS checker"], outcome: done, day: 2026-06-05}
    - {key: exam, wordings: ["Book the CKA exam"], outcome: unfinished}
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
    - {key: alert_tests, wordings: ["Add tests for the alerts"], outcome: unfinished}
    - {key: key, wordings: ["Rotate the SMTP password"], outcome: done, day: 2026-06-25}
    - {key: deploy, wordings: ["Deploy pingboard to the Raspberry Pi", "Deploy pingboard on the Pi"], outcome: done, day: 2026-06-25}
    - {key: mock1, wordings: ["Take mock exam 1"], outcome: done, day: 2026-06-27}
    - {key: mock2, wordings: ["Take mock exam 2"], outcome: unfinished}
    - {key: card, wordings: ["Order a spare SD card"], outcome: done, day: 2026-06-27}
    - {key: readme, wordings: ["Write the README", "Write the README and add a screenshot"], outcome: done, day: 2026-06-28}
    - {key: chapter6, wordings: ["Read chapter 6 of Concurrency in Go"], outcome: unfinished}
    - {key: tls, wordings: ["Warn before TLS certificates expire"], outcome: unfinished}
    - {key: policies, wordings: ["Revise network policies"], outcome: unfinished}
  habits: ["Flashcards", "Go for a run"]
  changes_of_mind:
    - earlier: {day: 2026-06-03, quote: "I decided to keep the check results in Postgres, because I want a real database behind this."}
      later: {day: 2026-06-20, quote: "I changed my mind about Postgres: SQLite is plenty for the check results."}
