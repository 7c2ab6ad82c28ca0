"""The one way to reach `jobs`, which a wheel holds inside this package."""

from typing import TYPE_CHECKING

from assistant.bundled import IN_WHEEL

if TYPE_CHECKING or not IN_WHEEL:
    import jobs as jobs
else:
    from assistant import jobs as jobs
