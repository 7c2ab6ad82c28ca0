import gc

__version__ = "0.1.0"

# Nearly all that imports and a scan create is kept, so searching it for garbage every 700 objects only costs time.
gc.set_threshold(20_000, 5, 5)
