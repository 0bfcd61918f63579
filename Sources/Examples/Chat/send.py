#!/usr/bin/env python3
"""The chat's server: send.py SUBSCRIPTION.json [TEXT [IMAGE_URL]]. With no text, it sends a silent push."""
import json
import sys
from pathlib import Path

from pywebpush import webpush

subscription, *words = sys.argv[1:]
payload: dict[str, object] = {"aps": {"content-available": 1}, "room": "kitchen"}
if words:
    payload["aps"] = {"alert": {"title": "Kitchen", "body": words[0]}, "category": "message", "mutable-content": 1}
if words[1:]:
    payload["image"] = words[1]
webpush(json.loads(Path(subscription).read_text()), json.dumps(payload), ttl=3600)
