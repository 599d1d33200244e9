#let doc = json("/layout.json")
#let accent = rgb(doc.color)
#let ink = rgb("#1A1F29")
#let muted = rgb("#58616F")
#let hairline = 0.5pt + rgb("#D5D9E0")
#let wash = rgb("#F5F6F8")
#let side = 65pt
#let scripts = ("Noto Sans Arabic", "Noto Emoji", "Noto Sans Symbols 2", "Noto Sans SC", "Noto Sans KR")
#let mono = ("JetBrains Mono", "Noto Sans", ..scripts)

#set document(title: doc.metadata.title, author: doc.metadata.author)
// Without the fallback, a document does not depend on the fonts of the machine that made it.
#set text(
  font: ("Noto Sans", "JetBrains Mono", ..scripts), fallback: doc.hasExtraFonts, size: 10pt, fill: ink, lang: "en",
  ligatures: false, hyphenate: false, features: (calt: 0), overhang: false,
)
#set par(leading: 0.7em, spacing: 1.1em, linebreaks: "simple")
#set list(indent: 4pt, spacing: 0.8em)
#set enum(indent: 2pt, spacing: 0.8em)
#set figure(numbering: none, gap: 0.9em)
#show figure: set block(above: 1.4em, below: 1.4em)
#show figure.caption: set text(size: 8.5pt, fill: muted)
#show heading: set block(above: 1.7em, below: 0.9em)
#show heading.where(level: 1): set text(size: 18pt, fill: accent)
#show heading.where(level: 2): set text(size: 13.5pt)
#show heading.where(level: 2): set block(above: 34pt)
#show heading.where(level: 3): set text(size: 10.5pt, fill: accent)
#show heading.where(level: 4): set text(size: 10pt)
#set outline.entry(fill: line(length: 100%, stroke: (paint: muted, thickness: 0.6pt, dash: "dotted")))
#show outline.entry.where(level: 1): set block(above: 1.2em)
#show outline.entry.where(level: 1): set text(weight: "bold")

// An empty box lets a line break inside a long word, and adds no character to the text.
#let pieces(it) = if type(it) == str { [#it] } else { it.map(part => [#part]).join(box()) }

#let run(it) = {
  if type(it) != dictionary { return pieces(it) }
  let body = pieces(it.text)
  if "code" in it { body = text(font: mono, size: 0.9em, body) }
  if "bold" in it { body = strong(body) }
  if "italic" in it { body = emph(body) }
  if "strike" in it { body = strike(body) }
  if "link" in it { body = link(it.link, underline(text(fill: accent, body))) }
  if "jump" in it { body = link(label(it.jump), text(fill: accent, body)) }
  if "badge" in it {
    body = box(fill: rgb(it.badge.tint), radius: 3pt, inset: (x: 5pt), outset: (y: 3pt), text(fill: rgb(it.badge.ink), weight: "bold", body))
  }
  body
}
#let runs(all) = [#all.map(run).join()]

#let chart(bars, most) = {
  figure(alt: bars.map(bar => bar.label + ": " + str(bar.value)).join(", "), grid(
    columns: (70pt, 30pt, 1fr), row-gutter: 6pt, align: left + horizon,
    ..bars.map(bar => (
      [#bar.label],
      text(weight: "bold", str(bar.value)),
      block(width: 100%, fill: wash, radius: 2pt, rect(width: bar.value / most * 100%, height: 14pt, radius: 2pt, fill: rgb(bar.color))),
    )).flatten(),
  ))
}

#let draw(it) = {
  let each(blocks) = [#blocks.map(draw).join()]
  if it.at("startsPage", default: false) { pagebreak(weak: true) }
  if it.type == "paragraph" {
    par(runs(it.runs))
  } else if it.type == "heading" {
    let head = heading(level: it.level, outlined: it.level < 3, pieces(it.text))
    if "anchor" in it [#head#label(it.anchor)] else { head }
  } else if it.type == "code" {
    block(fill: wash, inset: 8pt, radius: 3pt, width: 100%, par(text(font: mono, size: 8.4pt, it.text)))
  } else if it.type == "facts" {
    block(width: 100%, breakable: not it.isShort, stroke: (y: hairline), inset: (y: 9pt), text(size: 9pt, grid(
      columns: (82pt, 1fr), row-gutter: 10pt,
      ..it.rows.map(((name, value)) => (text(fill: muted, name), runs(value))).flatten(),
    )))
  } else if it.type == "image" {
    figure(
      block(stroke: hairline, image("/" + it.image + ".pdf", width: it.width * 1pt, height: it.height * 1pt, alt: it.alt)),
      caption: pieces(it.caption),
    )
  } else if it.type == "list" {
    if it.start == none { list(..it.items.map(each)) } else { enum(start: it.start, ..it.items.map(each)) }
  } else if it.type == "quote" {
    block(stroke: (left: 2pt + accent), inset: (left: 10pt, y: 3pt), each(it.blocks))
  } else if it.type == "table" {
    set text(size: 9pt)
    table(
      columns: it.widths.map(share => share * 1fr),
      align: (column, _) => if column in it.at("rightAligned", default: ()) { right } else { left },
      stroke: (x: none, y: hairline),
      inset: (x: 6pt, y: 7pt),
      fill: (_, row) => if row == 0 and it.header != none { wash },
      ..if it.header != none { (table.header(..it.header.map(cell => strong(runs(cell)))),) },
      ..it.rows.map(row => row.map(runs)).flatten(),
    )
  } else if it.type == "chart" {
    chart(it.bars, it.most)
  } else if it.type == "gap" {
    block(width: 100%, inset: 18pt, stroke: (paint: muted, dash: "dashed"), align(center, text(fill: muted, pieces(it.text))))
  } else if it.type == "contents" {
    heading(outlined: false, bookmarked: true, it.title)
    outline(title: none, depth: 2)
  }
}

#let facts = grid(columns: (82pt, 1fr), row-gutter: 1.1em, ..doc.facts.map(((name, value)) => (text(fill: muted, name), pieces(value))).flatten())

// On a white ground, since a logo is seldom drawn for the brand's own colour.
#let logo(inset) = if doc.logoWidth != none {
  block(fill: white, inset: inset, radius: 4pt, image("/logo.pdf", width: doc.logoWidth * 1pt, alt: doc.metadata.author))
}
#let edge(start, end) = text(size: 8pt, fill: muted, grid(columns: (1fr, auto), column-gutter: 2em, start, end))

#set page(
  paper: doc.paper,
  margin: (x: side, y: 72pt),
  foreground: if doc.isDraft { rotate(-40deg, text(size: 110pt, weight: "bold", fill: rgb("#58616F14"), "DRAFT")) },
  header: if doc.header != none { edge(..doc.header.map(pieces)) },
  footer: edge(pieces(doc.footer), context [Page #here().page() of #counter(page).final().first()]),
)

#if doc.cover != none {
  let band = doc.cover.band
  page(header: none, footer: none, margin: 0pt, {
    block(fill: if band != none { rgb(band) }, width: 100%, height: 56%, inset: (x: side, top: 72pt, bottom: 48pt), {
      set text(fill: if band != none { white } else { accent })
      logo(if band != none { 6pt } else { 0pt })
      text(size: 14pt, weight: "bold", pieces(doc.author))
      align(bottom, stack(
        spacing: 20pt,
        text(size: 12pt, doc.cover.label),
        text(size: doc.titleSize * 1pt, weight: "bold", pieces(doc.title)),
        text(size: doc.titleSize * 0.6pt, pieces(doc.subtitle)),
      ))
    })
    block(inset: (x: side), above: 0pt, block(width: 100%, stroke: (top: if band == none { 2pt + accent }), inset: (top: 40pt), facts))
  })
} else {
  logo(0pt)
  text(size: 12pt, weight: "bold", fill: accent, pieces(doc.author))
  block(above: 2.4em, below: 2em, stack(spacing: 1.2em, text(size: 22pt, weight: "bold", pieces(doc.title)), text(size: 13pt, pieces(doc.subtitle))))
  block(below: 2em, facts)
}

#doc.blocks.map(draw).join()
