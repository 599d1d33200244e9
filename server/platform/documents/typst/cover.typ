#import "theme.typ": *

#let facts(label-ink) = grid(
  columns: (92pt, 1fr), row-gutter: 1.1em, align: left,
  ..doc.facts.map(((name, value)) => (text(fill: label-ink, name), pieces(value))).flatten(),
)

// On a white ground, since a logo is seldom drawn for the brand's own colour.
#let brand(inset, size: 14pt) = {
  if doc.logoWidth != none {
    block(fill: white, inset: inset, radius: 4pt, image("/logo.pdf", width: doc.logoWidth * 1pt, alt: doc.metadata.author))
  }
  text(font: heading-font, size: size, weight: "bold", pieces(doc.author))
}

#let titles(scale: 1, weight: "bold") = {
  set text(font: heading-font)
  set par(leading: 0.45em)
  stack(
    spacing: 20pt,
    text(size: 12pt, doc.cover.label),
    text(size: doc.titleSize * scale * 1pt, weight: weight, pieces(doc.title)),
    text(size: doc.titleSize * 0.6pt, pieces(doc.subtitle)),
  )
}

#let classic-cover(band) = {
  block(fill: band, width: 100%, height: 56%, inset: (x: side, top: 72pt, bottom: 48pt), {
    set text(fill: if band != none { white } else { accent })
    brand(if band != none { 6pt } else { 0pt })
    align(bottom, titles())
  })
  block(inset: (x: side), above: 0pt, block(width: 100%, stroke: (top: if band == none { 2pt + accent }), inset: (top: 40pt), facts(muted)))
}

#let formal-cover(band) = {
  if band != none { for edge in (top, bottom) { place(edge, rect(width: 100%, height: 20pt, fill: band)) } }
  block(width: 100%, height: 100%, inset: (x: side + 20pt, y: 100pt), {
    set align(center)
    text(fill: accent, brand(0pt))
    v(1fr)
    block(width: 100%, stroke: (y: 0.7pt + accent), inset: (y: 36pt), titles(weight: "regular"))
    v(1.4fr)
    for (name, value) in doc.facts { block(spacing: 0.9em, [#text(fill: muted, style: "italic", name)#h(0.7em)#pieces(value)]) }
  })
}

#let bold-cover(band) = {
  if band == none { place(rect(width: 28pt, height: 100%, fill: accent)) }
  set text(fill: if band != none { white } else { ink })
  block(fill: band, width: 100%, height: 100%, inset: (x: side, y: 72pt), {
    brand(if band != none { 6pt } else { 0pt })
    v(1fr)
    block(spacing: 24pt, rect(width: 72pt, height: 6pt, fill: if band != none { white } else { accent }))
    titles(scale: 1.4)
    v(1fr)
    facts(if band != none { white } else { muted })
  })
}

// The words stay on white, so that they can be read whatever the artwork shows.
#let artwork-cover() = {
  let fills-page = doc.artwork == "page"
  place(pdf.artifact(image("/cover.pdf", width: 100%, height: if fills-page { 100% } else { 44% }, fit: "cover")))
  place(dx: side - 28pt, dy: 44% + 16pt, block(fill: white, width: 100% - 2 * side + 56pt, inset: 28pt, {
    text(fill: accent, brand(0pt))
    block(above: 36pt, below: 36pt, titles(weight: if formal { "regular" } else { "bold" }))
    facts(muted)
  }))
}

#let cover() = {
  let band = if doc.cover.band != none { rgb(doc.cover.band) }
  if doc.artwork != none { artwork-cover() } else if formal { formal-cover(band) } else if bold { bold-cover(band) } else { classic-cover(band) }
}

// For a document without a cover.
#let title-block() = {
  if not doc.hasLetterhead { text(fill: accent, brand(0pt, size: 12pt)) }
  block(above: 2.4em, below: 2em, text(font: heading-font, stack(spacing: 1.2em, text(size: 22pt, weight: "bold", pieces(doc.title)), text(size: 13pt, pieces(doc.subtitle)))))
  block(below: 2em, facts(muted))
}
