// The nearest match to layouts/book.yaml in the Victorian theme.
#let accent = rgb("#7a1f2b")
#set document(title: "A Trial")
#set text(font: "EB Garamond", size: 10.5pt, lang: "en", hyphenate: true)
#set par(justify: true, leading: 0.64em, spacing: 0.64em, first-line-indent: 1.1em)
#set table(stroke: none, inset: (x: 0.35em, y: 0.4em), fill: (_, y) => if calc.even(y) { rgb("#f5f1e8") })
#show table: set text(size: 0.9em)
#show table: set par(justify: false)
#show heading: set text(fill: accent)
#show heading.where(level: 1): it => pagebreak(weak: true) + align(center, text(font: "Playfair Display", size: 21pt, weight: 400, it))
#show heading.where(level: 2): it => text(size: 12pt, weight: 600, smallcaps(it))
#set page(width: 148.5mm, height: 210mm, margin: (top: 16mm, x: 14mm, bottom: 17mm))
#align(center + horizon, text(font: "Playfair Display", size: 30pt)[A Trial])
#set page(numbering: "1", header: context {
  let earlier = query(heading.where(level: 1).before(here()))
  if earlier != () { text(size: 9pt, smallcaps(earlier.last().body)) }
})
#outline(depth: 2)

