#let doc = json("/layout.json")
#let formal = doc.style == "formal"
#let bold = doc.style == "bold"
#let accent = rgb(doc.color)
#let ink = rgb("#1A1F29")
#let muted = rgb("#58616F")
#let hairline = 0.5pt + rgb("#D5D9E0")
#let wash = rgb("#F5F6F8")
#let side = 65pt
#let scripts = ("Noto Sans Arabic", "Noto Sans Hebrew", "Noto Sans Thai", "Noto Emoji", "Noto Sans Symbols 2", "Noto Sans SC", "Noto Sans KR")
#let body-font = (doc.fonts.body, "Noto Sans", "JetBrains Mono", ..scripts)
#let heading-font = (doc.fonts.heading, ..body-font)
#let mono = ("JetBrains Mono", "Noto Sans", ..scripts)

// An empty box lets a line break inside a long word, and adds no character to the text.
#let pieces(it) = if type(it) == str { [#it] } else { it.map(part => [#part]).join(box()) }
