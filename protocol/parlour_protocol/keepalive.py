"""How both ends notice a peer that has vanished without closing: by TCP's own probes."""

_IDLE_SECONDS, _SECONDS_BETWEEN_PROBES, _PROBES = 30, 5, 4

SECONDS_TO_NOTICE = _IDLE_SECONDS + _SECONDS_BETWEEN_PROBES * _PROBES

KEEPALIVE_OPTIONS = {
    "TCP_KEEPIDLE": _IDLE_SECONDS,
    "TCP_KEEPALIVE": _IDLE_SECONDS,  # The same option, on macOS.
    "TCP_KEEPINTVL": _SECONDS_BETWEEN_PROBES,
    "TCP_KEEPCNT": _PROBES,
}
"""By their names in the `socket` module. No system has all of them."""
