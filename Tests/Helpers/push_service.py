"""A push service on loopback, and the browser behind it, written with the `cryptography` library.

Usage: push_service.py CERTIFICATE KEY

It prints its port and the browser's keys, and then each push whose proof and encryption hold, as lines of JSON. A path
such as /503,201 gives the statuses to answer with in turn; the last goes on.
"""
import base64
import collections
import http.server
import json
import os
import re
import ssl
import sys
import time

from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

private, secret, tries = ec.generate_private_key(ec.SECP256R1()), os.urandom(16), collections.Counter()
public = private.public_key().public_bytes(serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint)


def decoded(text):
    return base64.urlsafe_b64decode(text + "==")


def point(data):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), data)


def sender_key(authorization):
    signed, signature, key = re.fullmatch(r"vapid t=([\w-]+\.[\w-]+)\.([\w-]+), k=([\w-]+)", authorization).groups()
    r, s = (int.from_bytes(half, "big") for half in (decoded(signature)[:32], decoded(signature)[32:]))
    point(decoded(key)).verify(utils.encode_dss_signature(r, s), signed.encode(), ec.ECDSA(hashes.SHA256()))
    header, claims = (json.loads(decoded(part)) for part in signed.split("."))
    assert header["alg"] == "ES256" and claims["aud"] == f"https://127.0.0.1:{server.server_port}"
    assert 0 < claims["exp"] - time.time() <= 86_400 and claims["sub"].startswith(("mailto:", "https:"))
    return key


def decrypted(body):
    assert len(body) <= 4096 and body[20] == 65
    salt, sender, record = body[:16], body[21:86], body[86:]
    shared = private.exchange(ec.ECDH(), point(sender))
    material = HKDF(hashes.SHA256(), 32, secret, b"WebPush: info\0" + public + sender).derive(shared)
    key = HKDF(hashes.SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(material)
    nonce = HKDF(hashes.SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(material)
    text = AESGCM(key).decrypt(nonce, record, None).rstrip(b"\0")
    assert text[-1] == 2
    return json.loads(text[:-1])


class Handler(http.server.BaseHTTPRequestHandler):
    def do_POST(self):
        assert self.headers["Content-Encoding"] == "aes128gcm" and int(self.headers["TTL"]) > 0
        assert self.headers["Urgency"] == "high"
        message = decrypted(self.rfile.read(int(self.headers["Content-Length"])))
        statuses = self.path.rpartition("/")[2].split(",")
        status = int(statuses[min(tries[self.path], len(statuses) - 1)])
        tries[self.path] += 1
        key = sender_key(self.headers["Authorization"])
        print(json.dumps({"path": self.path, "status": status, "key": key, "message": message,
                          "proof": self.headers["Authorization"]}), flush=True)
        self.send_response(status)
        self.send_header("Location", "/followed/201")
        if self.path.startswith("/day/"):
            self.send_header("Retry-After", "86400")
        body = b'{"reason":"BadJwtToken"}' if status == 403 else b""
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


server = http.server.HTTPServer(("127.0.0.1", 0), Handler)
context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
context.load_cert_chain(*sys.argv[1:])
server.socket = context.wrap_socket(server.socket, server_side=True)
keys = {"p256dh": public, "auth": secret}
keys = {name: base64.urlsafe_b64encode(value).decode().rstrip("=") for name, value in keys.items()}
print(json.dumps({"port": server.server_port, "keys": keys}), flush=True)
server.serve_forever()
