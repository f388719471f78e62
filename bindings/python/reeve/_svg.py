"""A picture's shapes as SVG, which is what a notebook shows."""

import base64
import re
import struct
import zlib
from typing import TYPE_CHECKING
from xml.sax.saxutils import escape

import numpy
from numpy.typing import NDArray

from ._types import Shape

if TYPE_CHECKING:
    from ._api import Picture

STYLE = ('stroke-linecap="round" stroke-linejoin="round" text-anchor="middle" font-family="sans-serif" '
         'font-weight="bold" style="max-width:100%;height:auto"')
# XML cannot hold these at all.
CONTROLS = re.compile("[\x00-\x1f\ufffe\uffff]")


def png(pixels: NDArray[numpy.int32], columns: int) -> bytes:
    rows = pixels.astype(">u4").view(numpy.uint8).reshape(-1, columns, 4)[:, :, 1:]
    unfiltered = b"".join(b"\0" + row.tobytes() for row in rows)
    chunks = [b"IHDR" + struct.pack(">IIBBxxx", columns, len(rows), 8, 2), b"IDAT" + zlib.compress(unfiltered), b"IEND"]
    framed = [struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks]
    return b"".join([b"\x89PNG\r\n\x1a\n", *framed])


def element(picture: "Picture", shape: Shape, points: list[float]) -> str:
    x, y = points[:2]
    colour = f'"#{shape.colour:06x}"' + (f' opacity="{shape.opacity:.3g}"' if shape.opacity < 1 else "")
    listed = " ".join(f"{number:g}" for number in points)
    match shape.kind:
        case "polygon":
            # Smoothed edges would leave a seam between one tile and the next.
            return f'<polygon points="{listed}" fill={colour} shape-rendering="crispEdges"/>'
        case "line":
            return f'<polyline points="{listed}" fill="none" stroke-width="{shape.width:.3g}" stroke={colour}/>'
        case "disc":
            return f'<circle cx="{x:g}" cy="{y:g}" r="{shape.width:.3g}" fill={colour}/>'
        case "text":
            words = escape(CONTROLS.sub(" ", picture.words(shape.content)))
            return f'<text x="{x:g}" y="{y:g}" dy=".35em" font-size="{shape.width:.3g}" fill={colour}>{words}</text>'
        case "image":
            data = base64.b64encode(png(picture.pixels(shape.content), int(shape.width))).decode()
            return (f'<image x="{x:g}" y="{y:g}" width="{points[2] - x:g}" height="{points[3] - y:g}" '
                    'preserveAspectRatio="none" style="image-rendering:pixelated" '
                    f'href="data:image/png;base64,{data}"/>')


def document(picture: "Picture") -> str:
    view = picture.view()
    points = picture.points().astype(float).round(1).tolist()
    body = "\n".join(element(picture, shape, points[2 * shape.first:2 * (shape.first + shape.points)])
                     for shape in picture.shapes())
    return (f'<svg xmlns="http://www.w3.org/2000/svg" width="{view.width}" height="{view.height}" '
            f'viewBox="0 0 {view.width} {view.height}" {STYLE}>\n{body}\n</svg>\n')
