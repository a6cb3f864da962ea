# Draws the output of `tmux capture-pane -e` as SVG. It reads bytes, so run it with LC_ALL=C.
# The picture has its own dark background, and so looks the same on light and dark pages. Every word is
# placed by itself, and bars and lines are shapes, so that the columns line up in any font.
BEGIN {
    WIDTH = 9; HEIGHT = 19; BASELINE = 14; MARGIN = 14 # pixels
    BACKGROUND = "#16191f"; FOREGROUND = "#d8dde5"
    split("#16191f #ff7b72 #6fd087 #e3c35c #6cb2ff #d79bf5 #56d4dd #d8dde5", palette, " ")
    for (i = 1; i <= 8; i++)
        eighths[substr("▁▂▃▄▅▆▇█", 3 * i - 2, 3)] = i
    width = columns * WIDTH + 2 * MARGIN; height = rows * HEIGHT + 2 * MARGIN
    printf "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\"", width, height,
        width, height
    print " font-family=\"'DejaVu Sans Mono', Menlo, Consolas, monospace\" font-size=\"15\">"
    printf "<rect x=\"0.5\" y=\"0.5\" width=\"%d\" height=\"%d\" rx=\"8\" fill=\"%s\" stroke=\"#59616d\"/>\n",
        width - 1, height - 1, BACKGROUND
}

function cube_level(step) {
    return step % 6 ? 55 + 40 * (step % 6) : 0
}

# xterm's colours from 16 on: a cube of 6x6x6, and then 24 greys.
function indexed_colour(number,    grey) {
    grey = 8 + 10 * (number - 232); number -= 16
    if (number >= 216) return sprintf("#%02x%02x%02x", grey, grey, grey)
    return sprintf("#%02x%02x%02x", cube_level(int(number / 36)), cube_level(int(number / 6)), cube_level(number))
}

function set_style(parameters,    codes, count, i, code) {
    count = split(parameters == "" ? "0" : parameters, codes, ";")
    for (i = 1; i <= count; i++) {
        code = codes[i] + 0
        if (code == 0 || code == 39) colour = ""
        else if (code == 1) is_bold = 1
        else if (code == 2) is_faint = 1
        else if (code == 4) is_underlined = 1
        else if (code == 7) is_reversed = 1
        else if (code >= 30 && code <= 37) colour = palette[code - 29]
        else if (code == 38 && codes[i + 2] >= 16) colour = indexed_colour(codes[i += 2])
        else if (code != 49) {
            print "screen_to_svg.awk: unknown style " parameters >"/dev/stderr"
            exit 1
        }
        if (code == 0) is_bold = is_faint = is_reversed = is_underlined = 0
    }
}

function ink() {
    return colour != "" ? colour : is_faint ? "#8b94a1" : FOREGROUND
}

function rectangle(left, top, wide, high, fill) {
    printf "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"%s\" shape-rendering=\"crispEdges\"/>\n",
        left, top, wide, high, fill
}

function draw_text(text, cells, fill) {
    gsub(/&/, "\\&amp;", text); gsub(/</, "\\&lt;", text); gsub(/>/, "\\&gt;", text)
    printf "<text x=\"%d\" y=\"%d\" textLength=\"%d\" fill=\"%s\"%s>%s</text>\n", x, y + BASELINE, cells * WIDTH, fill,
        is_bold ? " font-weight=\"bold\"" : "", text
}

# `text` is a word, some spaces, or one other character.
function draw(text, cells,    fill, wide, high) {
    fill = is_reversed ? BACKGROUND : ink(); wide = cells * WIDTH
    if (is_reversed) rectangle(x, y, wide, HEIGHT, ink())
    if (is_underlined) rectangle(x, y + BASELINE + 2, wide, 1, fill)
    if (text in eighths) {
        high = 2 * eighths[text]
        rectangle(x, y + HEIGHT - 2 - high, wide, high, fill)
    } else if (text == "─") rectangle(x, y + 9, wide, 1, fill)
    else if (text == "━") rectangle(x, y + 8, wide, 3, fill)
    else if (text !~ /^ /) draw_text(text, cells, fill)
    x += wide
}

{
    x = MARGIN; y = MARGIN + (NR - 1) * HEIGHT
    for (rest = $0; rest != ""; rest = substr(rest, RLENGTH + 1)) {
        if (match(rest, /^\033\[[0-9;]*m/)) set_style(substr(rest, 3, RLENGTH - 3))
        else if (match(rest, /^( +|[!-~]+)/)) draw(substr(rest, 1, RLENGTH), RLENGTH)
        else if (match(rest, /^.[\200-\277]*/)) draw(substr(rest, 1, RLENGTH), 1)
    }
}

END { print "</svg>" }
