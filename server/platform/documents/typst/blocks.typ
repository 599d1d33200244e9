#import "theme.typ": *

// Only a long, plain word is divided, and no English one: a hyphen in a host's name or in code would change it.
#let prose(it) = if doc.language.first() == "en" { pieces(it) } else {
  show regex("\\b\\p{L}\\p{Ll}{13,}\\b"): set text(hyphenate: true)
  pieces(it)
}

#let run(it) = {
  if type(it) != dictionary { return prose(it) }
  if "note" in it { return footnote([#it.note.map(run).join()]) }
  let body = if "code" in it { text(font: mono, size: 0.9em, pieces(it.text)) } else { prose(it.text) }
  if "bold" in it { body = strong(body) }
  if "italic" in it { body = emph(body) }
  if "strike" in it { body = strike(body) }
  if "link" in it { body = link(it.link, underline(text(fill: accent, body))) }
  if "jump" in it { body = link(label(it.jump), text(fill: accent, body)) }
  if "badge" in it {
    let words = text(fill: rgb(it.badge.ink), weight: "bold", body)
    body = if formal { words } else { box(fill: rgb(it.badge.tint), radius: 3pt, inset: (x: 5pt), outset: (y: 3pt), words) }
  }
  body
}
#let runs(all) = [#all.map(run).join()]

#let line-of(it, wrap: body => body) = if type(it) == dictionary {
  set text(dir: rtl)
  block(width: 100%, align(right, wrap(runs(it.rtl))))
} else { wrap(runs(it)) }

#let anchored(it, body) = if "anchor" in it [#body#label(it.anchor)] else { body }

#let head(it) = {
  let finding = it.at("tone", default: none)
  let (size, fill, above) = ((18pt, accent, 28pt), (13.5pt, ink, if finding == none { 22pt } else { 34pt }), (10.5pt, accent, 17pt), (10pt, ink, 15pt)).at(it.level - 1)
  let frame = (:)
  if bold and it.level == 1 {
    (size, fill, frame) = (22pt, ink, (stroke: (left: 6pt + accent), outset: (left: 15pt), inset: (y: 5pt)))
  } else if bold and finding != none {
    (fill, frame) = (white, (fill: rgb(finding.ink), inset: 12pt, below: 0pt))
  } else if formal and it.level == 1 {
    (size, frame) = (21pt, (stroke: (bottom: 0.7pt + accent), inset: (bottom: 9pt), below: 14pt))
  } else if formal and it.level == 3 {
    size = 11.5pt
  }
  show heading: set text(
    font: heading-font, size: size, fill: fill,
    weight: if formal and it.level in (1, 3) { "regular" } else { "bold" },
    style: if formal and it.level == 3 { "italic" } else { "normal" },
  )
  set text(dir: rtl) if it.at("isRtl", default: false)
  let numbering = if "number" in it { (..) => [#it.number#h(0.25em)] }
  let words = heading(level: it.level, outlined: it.level < 3 and it.type == "heading", bookmarked: it.level < 3, numbering: numbering, pieces(it.text))
  block(width: 100%, sticky: true, breakable: false, above: above, below: if it.level < 3 { 12pt } else { 9pt }, ..frame, anchored(it, words))
}

#let caption(it) = if it.caption != none {
  block(sticky: true, above: 1.4em, below: 0.7em, text(size: 8.5pt, fill: muted, pieces(it.caption)))
}

#let code(it) = {
  let marked((index, piece)) = if calc.odd(index) { highlight(fill: rgb("#FFE27A"), top-edge: 0.92em, bottom-edge: -0.3em, piece) } else [#piece]
  let body = if type(it.text) == str { it.text } else { it.text.enumerate().map(marked).join() }
  let frame = if formal { (stroke: hairline) } else if bold { (fill: wash, stroke: (left: 2pt + ink)) } else { (fill: wash, radius: 3pt) }
  caption(it)
  block(inset: 8pt, width: 100%, breakable: not it.isShort, ..frame, par(text(font: mono, size: 8.4pt, body)))
}

#let facts(it) = {
  let frame = if bold {
    let tone = it.at("tone", default: none)
    (fill: wash, inset: 12pt, ..if tone != none { (above: 0pt, fill: rgb(tone.tint).lighten(35%)) })
  } else { (stroke: (y: if formal { 0.7pt + ink } else { hairline }), inset: (y: 9pt)) }
  block(width: 100%, breakable: not it.isShort, ..frame, text(size: 9pt, grid(
    columns: (92pt, 1fr), row-gutter: 10pt, column-gutter: 6pt,
    ..it.rows.map(((name, value)) => (text(fill: muted, pieces(name)), line-of(value))).flatten(),
  )))
}

#let rows(it) = {
  let headed = it.header != none
  let count = it.rows.len() + int(headed)
  let first-kept = it.rows.len() - it.kept
  // The cells of a last column without width hold the last rows together.
  let tie(index) = if index == first-kept and it.kept > 0 {
    (table.cell(rowspan: it.kept, breakable: false, inset: 0pt, none),)
  } else if index < first-kept { (table.cell(inset: 0pt, none),) } else { () }
  caption(it)
  set text(size: 9pt)
  table(
    columns: (..it.widths.map(share => share * 1fr), 0pt),
    align: (column, _) => if column in it.at("rightAligned", default: ()) { right } else { left },
    stroke: (_, row) => if formal {
      (top: if row == 0 { 0.8pt + ink } else if row == 1 and headed { 0.5pt + ink } else { hairline }, bottom: if row == count - 1 { 0.8pt + ink })
    } else if bold { (bottom: if row == count - 1 { hairline }) } else { (y: hairline) },
    inset: (x: 6pt, y: 7pt),
    fill: (_, row) => if formal { none } else if row == 0 and headed { if bold { accent } else { wash } } else if bold and calc.even(row) { wash },
    ..if headed { (table.header(..it.header.map(cell => text(fill: if bold { white } else { ink }, line-of(cell, wrap: strong))), table.cell(inset: 0pt, none)),) },
    ..it.rows.enumerate().map(((index, row)) => (..row.map(line-of), ..tie(index))).flatten(),
  )
}

#let matrix(it) = {
  let note(body) = text(fill: muted, body)
  let cell(it) = table.cell(fill: rgb(it.color), inset: (x: 6pt, y: 16pt), text(weight: "bold", runs(it.runs)))
  block(breakable: not it.isShort, text(size: 9pt, table(
    columns: (20pt, auto, ..it.columns.map(_ => 1fr)), align: center + horizon, stroke: 2pt + white,
    table.cell(rowspan: it.rows.len(), rotate(-90deg, reflow: true, strong(it.axes.at(0)))),
    ..it.rows.map(row => (table.cell(align: right + horizon, note(row.label)), ..row.cells.map(cell))).flatten(),
    none, none, ..it.columns.map(note),
    none, none, table.cell(colspan: it.columns.len(), strong(it.axes.at(1))),
  )))
}

#let chart(bars, most) = {
  let alt = bars.map(bar => bar.label + ": " + str(bar.value)).join(", ")
  figure(alt: alt, if bold {
    grid(columns: bars.map(_ => 1fr), column-gutter: 6pt, ..bars.map(bar => {
      set text(fill: if bar.value > 0 { white } else { muted })
      block(width: 100%, inset: (y: 14pt), fill: if bar.value > 0 { rgb(bar.color) } else { wash }, stack(spacing: 10pt, text(size: 24pt, weight: "bold", str(bar.value)), text(size: 9pt, bar.label)))
    }))
  } else {
    let radius = if formal { 0pt } else { 2pt }
    grid(
      columns: (auto, 30pt, 1fr), row-gutter: 6pt, column-gutter: (24pt, 0pt), align: left + horizon,
      ..bars.map(bar => (
        [#bar.label],
        text(weight: "bold", str(bar.value)),
        block(width: 100%, fill: if not formal { wash }, radius: radius, rect(width: bar.value / most * 100%, height: if formal { 11pt } else { 14pt }, radius: radius, fill: rgb(bar.color))),
      )).flatten(),
    )
  })
}

#let draw(it) = {
  let each(blocks) = [#blocks.map(draw).join()]
  if it.type == "pageBreak" or it.at("startsPage", default: false) { pagebreak(weak: true) }
  if it.type == "paragraph" {
    let body = line-of(it.runs, wrap: par)
    if "leadsIn" in it { block(width: 100%, sticky: true, body) } else { body }
  } else if it.type == "heading" {
    head(it)
  } else if it.type == "code" {
    code(it)
  } else if it.type == "facts" {
    facts(it)
  } else if it.type == "image" {
    anchored(it, figure(
      block(stroke: hairline, image("/" + it.image + ".pdf", width: it.width * 1pt, height: it.height * 1pt, alt: it.alt)),
      caption: pieces(it.caption),
    ))
  } else if it.type == "list" {
    set text(dir: rtl) if it.isRtl
    if it.start == none { list(..it.items.map(each)) } else { enum(start: it.start, ..it.items.map(each)) }
  } else if it.type == "quote" {
    block(stroke: (left: 2pt + accent), inset: (left: 10pt, y: 3pt), each(it.blocks))
  } else if it.type == "table" {
    rows(it)
  } else if it.type == "matrix" {
    matrix(it)
  } else if it.type == "chart" {
    chart(it.bars, it.most)
  } else if it.type == "gap" {
    block(width: 100%, inset: 18pt, stroke: (paint: muted, dash: "dashed"), align(center, text(fill: muted, pieces(it.text))))
  } else if it.type == "contents" {
    head((type: "contents", level: 1, text: it.title))
    outline(title: none, depth: 2, indent: 1.4em)
  }
}
