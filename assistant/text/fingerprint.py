from hashlib import blake2b


def fingerprint(*parts: object) -> str:
    text = "\x1f".join(map(str, parts))
    return blake2b(text.encode("utf-8", "replace"), digest_size=8).hexdigest()
