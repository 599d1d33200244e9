#let doc = json("/layout.json")
#let accent = rgb(doc.color)
#let muted = rgb("#58616F")
#let hairline = 0.5pt + rgb("#D5D9E0")
#let wash = rgb("#F5F6F8")

#set document(title: doc.title + ", " + doc.subtitle, author: doc.author)
#set text(font: "Noto Sans", size: 10pt, fill: rgb("#1A1F29"), lang: "en", ligatures: false, hyphenate: false)
#set par(leading: 0.7em, spacing: 1em)
#set raw(theme: none)
#show raw: set text(font: "JetBrains Mono", size: 8.4pt, features: (calt: 0))
#show link: set text(fill: accent)
#show heading.where(level: 1): set text(size: 18pt, fill: accent)
#show heading.where(level: 2): set text(size: 13.5pt)
#show heading.where(level: 3): set text(size: 10.5pt, fill: accent)
#show heading.where(level: 4): set text(size: 10pt)
#show heading: set block(above: 1.6em, below: 0.9em)
#show figure.caption: set text(size: 8.5pt, fill: muted)
#show outline.entry.where(level: 1): set block(above: 1.1em)

// An empty box lets a line break inside a long word, and adds no character to the text.
#let pieces(parts) = parts.map(part => [#part]).join(box())

#let run(it) = {
  let body = pieces(it.text)
  if "code" in it { body = highlight(fill: wash, extent: 1pt, text(font: "JetBrains Mono", size: 0.9em, features: (calt: 0), body)) }
  if "bold" in it { body = strong(body) }
  if "italic" in it { body = emph(body) }
  if "strike" in it { body = strike(body) }
  if "link" in it and it.link.len() < 4000 { body = link(it.link, body) }
  if "badge" in it {
    body = box(fill: rgb(it.badge.tint), radius: 3pt, inset: (x: 5pt), outset: (y: 3pt), text(fill: rgb(it.badge.ink), weight: "bold", body))
  }
  body
}
#let runs(all) = [#all.map(run).join()]

#let draw(it) = {
  let each(blocks) = [#blocks.map(draw).join()]
  if it.type == "heading" {
    if it.at("startsPage", default: false) { pagebreak(weak: true) }
    heading(level: it.level, outlined: it.level < 3, [#pieces(it.text)])
  } else if it.type == "paragraph" {
    par(runs(it.runs))
  } else if it.type == "code" {
    block(fill: wash, inset: 8pt, radius: 3pt, width: 100%, raw(it.text, block: true))
  } else if it.type == "quote" {
    block(stroke: (left: 2pt + accent), inset: (left: 10pt, y: 3pt), each(it.blocks))
  } else if it.type == "list" {
    if it.start == none { list(..it.items.map(each)) } else { enum(start: it.start, ..it.items.map(each)) }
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
  } else if it.type == "image" {
    figure(
      box(stroke: hairline, image("/" + it.image + ".png", width: it.width * 1pt, alt: it.alt)),
      caption: if it.alt != "" { pieces(it.caption) },
    )
  }
}

#let facts = grid(columns: (7em, 1fr), row-gutter: 1em, ..doc.facts.map(((label, value)) => (text(fill: muted, label), [#value])).flatten())

// On a white ground, since a logo is seldom drawn for the brand's own colour.
#let logo = if doc.hasLogo { block(fill: white, inset: 6pt, radius: 4pt, image("/logo.png", height: 32pt, alt: doc.author)) }

#set page(
  paper: "a4",
  margin: (x: 2.3cm, y: 2.5cm),
  background: if doc.isDraft { rotate(-40deg, text(size: 110pt, weight: "bold", fill: rgb("#F0F1F4"), "DRAFT")) },
  footer: context {
    set text(size: 8pt, fill: muted)
    grid(columns: (1fr, auto), column-gutter: 2em, doc.footer, [Page #counter(page).display() of #counter(page).final().first()])
  },
)

#if doc.hasCover {
  page(footer: none, margin: 0pt, {
    block(fill: accent, width: 100%, height: 52%, inset: (x: 2.3cm, top: 2.5cm, bottom: 1.8cm), {
      set text(fill: white)
      logo
      text(size: 14pt, weight: "bold", doc.author)
      align(bottom, stack(spacing: 1.6em, text(size: 28pt, weight: "bold", doc.title), text(size: 16pt, doc.subtitle)))
    })
    pad(x: 2.3cm, top: 1.2cm, facts)
  })
  outline(depth: 2)
  pagebreak()
} else {
  logo
  text(size: 12pt, weight: "bold", fill: accent, doc.author)
  block(above: 2.4em, below: 2em, stack(spacing: 1.2em, text(size: 22pt, weight: "bold", doc.title), text(size: 13pt, doc.subtitle)))
  block(below: 2em, facts)
}

#doc.blocks.map(draw).join()
