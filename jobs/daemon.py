"""The daemon. The scheduler and the watcher only say when to ask; a run finds out what to do."""

import logging
import signal
import threading
import traceback
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from functools import partial
from logging.handlers import RotatingFileHandler

from filelock import Timeout

from assistant.errors import StewardError
from assistant.home import Home
from assistant.planning.notify import send_due
from assistant.planning.stage import moment_of
from assistant.sync.scan import scan

from .run import Options, run

log = logging.getLogger("steward")
SCAN_AFTER, RUN_AFTER = timedelta(seconds=1.5), timedelta(seconds=8)
TICK, RESCAN = timedelta(seconds=30), timedelta(minutes=5)
# While the user keeps editing an old note, its day is not paid for at every pause.
BREATHER = timedelta(minutes=10)
FIRST_RETRY, LAST_RETRY = timedelta(minutes=1), timedelta(hours=4)


@dataclass
class Daemon:
    """Decides, from the clock alone, whether to run now."""

    home: Home
    changed: threading.Event = field(default_factory=threading.Event)
    _last_run: datetime | None = None
    _last_phase: tuple[date, bool] | None = None
    _failures: int = 0
    _retry_at: datetime | None = None
    _refused: bool = False
    _said: str = ""

    def step(self) -> None:
        home, now = self.home, self.home.now()
        phase = home.today(), now >= moment_of(home, home.settings.plan.morning)
        # A negative gap means that the clock was set back.
        overdue = not self._last_run or not timedelta(0) <= now - self._last_run < RESCAN
        if self._retry_at and not now < self._retry_at <= now + LAST_RETRY:
            self._retry_at, overdue = None, True
        if self._last_phase and phase[0] != self._last_phase[0]:
            self._refused = False
        if overdue or phase != self._last_phase or self.changed.is_set():
            self.changed.clear()
            self._last_run, self._last_phase = now, phase
            self.guarded(lambda: self._run(plan=phase[1]))
        self.guarded(lambda: send_due(home))

    def _run(self, *, plan: bool) -> None:
        home, hold = self.home, self._refused or self._retry_at is not None
        outcome = run(home, home.model("summary"), Options(hold=hold, plan=plan, breather=BREATHER))
        if outcome.written or outcome.summarised:
            log.info("wrote %d pages and %d summaries", len(outcome.written), outcome.summarised)
        if failure := outcome.failure:
            # A bad key, an empty balance or the cap will not mend itself before tomorrow.
            self._refused = failure.cause in ("account", "cap")
            self._failures = 0 if outcome.summarised else self._failures + 1
            self._retry_at = home.now() + min(FIRST_RETRY * 2 ** min(self._failures, 10), LAST_RETRY)
            # Not the provider's words, which may quote a note.
            log.warning(
                "the model failed (%s); %d periods wait; see `steward status`",
                failure.cause,
                len(outcome.pending),
            )
        elif not hold:
            self._failures = 0
        self._said = ""

    def guarded(self, work: Callable[[], object]) -> None:
        try:
            work()
        except StewardError as error:
            if self._said != str(error):
                log.error("%s", error)
            self._said = str(error)
        except Exception as error:
            # Where it happened, but not its message, which may hold a note's text.
            log.error("unexpected %s\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))

    def scan(self) -> None:
        self.guarded(lambda: scan(self.home))


def _start_log(home: Home) -> None:
    file = RotatingFileHandler(home.folder / "steward.log", maxBytes=1_000_000, backupCount=3, encoding="utf-8")
    for handler in (file, logging.StreamHandler()):
        handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))
        log.addHandler(handler)
    log.setLevel(logging.INFO)
    logging.getLogger("apscheduler").setLevel(logging.ERROR)


def serve(home: Home) -> None:
    """Run until a signal comes."""
    try:
        with home.lock("daemon").acquire(blocking=False):
            _start_log(home)
            _loop(Daemon(home))
    except Timeout:
        raise StewardError(f"A daemon is already running for {home.folder}. Stop it first.") from None


def _loop(daemon: Daemon) -> None:
    from apscheduler.schedulers.background import BackgroundScheduler

    from .watcher import Watcher

    home, settings = daemon.home, daemon.home.settings
    wake = threading.Event()
    scheduler = BackgroundScheduler(timezone=settings.timezone, job_defaults={"misfire_grace_time": None})

    def settled() -> None:
        daemon.changed.set()
        wake.set()

    def typed() -> None:
        for job, delay in ((daemon.scan, SCAN_AFTER), (settled, RUN_AFTER)):
            scheduler.add_job(
                job,
                "date",
                run_date=home.now() + delay,
                id=job.__name__,
                replace_existing=True,
                max_instances=2,
            )

    for clock in (settings.day_starts_at, settings.plan.morning, settings.plan.evening):
        scheduler.add_job(wake.set, "cron", hour=clock.hour, minute=clock.minute, second=clock.second)
    watcher = Watcher(home.vault, typed)
    # Every write is a transaction or a rename, so stopping at once is safe and need not wait for a model.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    scheduler.start()
    try:
        home.db.verify()
        log.info("watching %s", home.vault)
        while True:
            problem = watcher.mend()
            daemon.guarded(partial(home.report, "watcher", problem))
            daemon.step()
            # Timers miss sleep, a changed clock and some daylight-saving days, so the clock is read often.
            wake.wait(TICK.total_seconds())
            wake.clear()
    except KeyboardInterrupt:
        log.info("stopped")
    finally:
        watcher.stop()
        scheduler.shutdown(wait=False)
