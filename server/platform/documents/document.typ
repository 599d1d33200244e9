#import "/typst/theme.typ": *
#import "/typst/blocks.typ": draw
#import "/typst/cover.typ": cover, title-block

#set document(title: doc.metadata.title, author: doc.metadata.author)
// Without the fallback, a document does not depend on the fonts of the machine that made it.
#set text(
  font: body-font, fallback: doc.hasExtraFonts, size: if formal { 10.5pt } else { 10pt }, fill: ink,
  lang: doc.language.first(), region: doc.language.at(1, default: none),
  ligatures: false, hyphenate: false, features: (calt: 0), overhang: false,
)
#set par(leading: 0.7em, spacing: 1.1em, linebreaks: "simple")
#set list(indent: 4pt, spacing: 0.8em)
#set enum(indent: 2pt, spacing: 0.8em)
#set figure(numbering: none, gap: 0.9em)
#show figure: set block(above: 1.4em, below: 1.4em)
#show figure.caption: set text(size: 8.5pt, fill: muted)
#set footnote.entry(separator: line(length: 25%, stroke: 0.5pt + muted), indent: 0pt)
#set outline.entry(fill: line(length: 100%, stroke: (paint: muted, thickness: 0.6pt, dash: "dotted")))
#show outline.entry.where(level: 1): set block(above: 1.2em)
#show outline.entry.where(level: 1): set text(weight: "bold")

#let edge(start, end, ..frame) = block(width: 100%, ..frame, text(
  size: 8pt, fill: muted, style: if formal { "italic" } else { "normal" },
  grid(columns: (1fr, auto), column-gutter: 2em, start, end),
))

#set page(
  paper: doc.paper,
  // In one picture of all pages, each page's white would be drawn over the first.
  fill: none,
  margin: (x: side, top: doc.topMargin * 1pt, bottom: 72pt),
  background: if doc.hasLetterhead {
    place(top, image("/letterhead.pdf", width: 100%))
  } else if bold { place(top, rect(width: 100%, height: 10pt, fill: accent)) },
  foreground: {
    if doc.isDraft { rotate(-40deg, text(size: 550pt / calc.max(5, doc.words.draft.len()), weight: "bold", fill: rgb("#58616F14"), doc.words.draft)) }
    // A picture of all the pages would not show where one ends.
    if doc.isPicture { place(bottom, rect(width: 100%, height: 12pt, fill: rgb("#C5CAD3"))) }
  },
  header: if doc.header != none and not doc.hasLetterhead {
    edge(..doc.header.map(pieces), ..if formal { (stroke: (bottom: hairline), inset: (bottom: 6pt)) })
  },
  footer: edge(
    pieces(doc.footer),
    context [#if doc.hasLetterhead and doc.header != none [#pieces(doc.header.at(1))#h(1.5em)]#doc.words.page.at(0)#here().page()#doc.words.page.at(1)#counter(page).final().first()#doc.words.page.at(2)],
    ..if bold { (stroke: (top: hairline), inset: (top: 8pt)) },
  ),
)

#if doc.cover != none { page(header: none, footer: none, background: none, margin: 0pt, cover()) } else { title-block() }

#json("/blocks.json").map(draw).join()
