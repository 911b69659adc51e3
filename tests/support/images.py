"""Small images that a browser can show."""

import struct
import zlib

SVG = b"""<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40">
<script>window.ran = true</script><circle r="20" style="fill: red"/></svg>"""


def png(width, height):
    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0))
    pixels = chunk(b"IDAT", zlib.compress(bytes((width + 1) * height)))
    return b"\x89PNG\r\n\x1a\n" + header + pixels + chunk(b"IEND", b"")
