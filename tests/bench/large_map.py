"""Makes a large sealed map out of copies of the sample level, side by side."""
import random
import re
from pathlib import Path

SAMPLE = Path(__file__).resolve().parents[2] / "samples/maps/keep.map"
NUMBER = r"(-?[\d.]+)"
SPACING = (2048, 1280)


def moved(body, dx, dy, suffix, randomness):
    """An entity's text, moved by (dx, dy), with the suffix on every name."""
    def face(match):
        a, b, c, d = map(float, match.groups()[:4])
        if '"origin"' not in body:
            d -= a * dx + b * dy
        # Editors leave long texture offsets on most faces, and a real map's size owes much to them.
        s, t = (randomness.uniform(-99, 99) for _ in range(2))
        return f"( {a:.16g} {b:.16g} {c:.16g} {d:.16g} ) ( ( {match[5]} 0 {s:.16g} ) ( 0 {match[6]} {t:.16g} ) )"

    def point(match):
        return f"{match[1]}{float(match[2]) + dx:.16g} {float(match[3]) + dy:.16g}{match[4]}"

    n = NUMBER
    text = re.sub(rf"\( {n} {n} {n} {n} \) \( \( {n} 0 0 \) \( 0 {n} 0 \) \)", face, body)
    text = re.sub(rf"( \( ){n} {n}((?: -?[\d.]+){{3}} \))", point, text)
    text = re.sub(rf'("origin" "){n} {n}( )', point, text)
    return re.sub(r'(?m)^("(?:name|model|target|used_by)" "[^"/.]+)"', rf'\1{suffix}"', text)


def write_large_map(path, size):
    header, world, *others = re.split(r"(?m)^// entity \d+\n", SAMPLE.read_text())
    start, end = world.index("// primitive"), world.rindex("}")
    randomness = random.Random(1)
    copies = max(1, size // sum(len(moved(body, 9999, 9999, "", randomness)) for body in [world, *others]))
    columns = round(copies**0.5)
    tiles = [((i % columns - columns // 2) * SPACING[0], (i // columns - columns // 2) * SPACING[1], f"_{i}" if i else "")
             for i in range(copies)]
    repeated = [body for body in others if not re.search("info_player_start|addobjectives|ambient_world", body)]
    with path.open("w", newline="") as file:
        file.write(header + world[:start])
        file.writelines(moved(world[start:end], *tile, randomness) for tile in tiles)
        file.write("}\n")
        for tile in tiles:
            file.writelines(moved(body, *tile, randomness) for body in (repeated if tile[2] else others))
    return path
