"""Usage: make.py wqy-microhei.ttc. Writes microhei.ttf.gz beside this script. It needs fontTools."""

import gzip
import io
import pathlib
import sys
import unicodedata

from fontTools import subset
from fontTools.ttLib import TTFont

font = TTFont(sys.argv[1], fontNumber=0, recalcTimestamp=False)


def is_drawn(code, glyph):
    return font["glyf"][glyph].numberOfContours != 0 or unicodedata.category(chr(code)) == "Zs"


# The quotes are as wide as a Chinese character, which would tear "don’t" apart.
for quote in "‘’“”":
    name, bearing = font.getBestCmap()[ord(quote)], 80
    glyph = font["glyf"][name]
    glyph.coordinates.translate((bearing - glyph.xMin, 0))
    glyph.recalcBounds(font["glyf"])
    font["hmtx"][name] = (glyph.xMax + bearing, bearing)

# A character whose glyph is blank would vanish from the page. Without the glyph it is spelt out.
kept = [code for code, glyph in font.getBestCmap().items() if code <= 0xFFFF and is_drawn(code, glyph)]
options = subset.Options(name_IDs=["*"], notdef_outline=True, layout_features=[])
options.drop_tables += ["FFTM", "GDEF", "GPOS", "GSUB", "vhea", "vmtx"]
subsetter = subset.Subsetter(options)
subsetter.populate(unicodes=kept)
subsetter.subset(font)
data = io.BytesIO()
font.save(data)
pathlib.Path(__file__).with_name("microhei.ttf.gz").write_bytes(gzip.compress(data.getvalue(), mtime=0))
