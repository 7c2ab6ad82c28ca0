from . import daemon as daemon
from . import run as run
