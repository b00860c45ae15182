// The nearest match to printkit's default card, nine to a sheet, with text that shrinks to fit.
#set page(paper: "a4", margin: (x: 9.75mm, y: 15.1mm))
#set text(font: "EB Garamond", size: 10.5pt, number-type: "lining")
#set par(leading: 0.5em, spacing: 0.8em)
#set block(spacing: 0pt)
#let colours = (Ally: rgb("#7a1f2b"), Foe: rgb("#2f5233"), Item: rgb("#27446e"), Event: rgb("#8a5a14"))
#let fit-text(row) = layout(area => {
  let body(scale) = block(width: area.width, inset: 1.9mm, text(size: 10.5pt * scale)[
    #par(row.Text)#par(text(size: .88em, style: "italic", row.Flavour))
  ])
  let scale = 1.0
  while scale > 0.67 and measure(body(scale)).height > area.height { scale -= 0.025 }
  block(height: area.height, align(horizon, body(scale)))
})
#let card(row) = {
  let colour = colours.at(row.Type)
  let figure(value) = text(weight: 600, size: 1.25em, fill: colour, value)
  let head = grid(columns: (1fr, auto), align: horizon,
    text(font: "Playfair Display", weight: 700, size: 1.2em, fill: white, row.Name),
    box(fill: white, radius: 1em, inset: 4pt, figure(row.Cost)))
  let kind = align(center, text(size: .88em, fill: colour, tracking: .05em, smallcaps(row.Type)))
  let scores = grid(columns: (1fr, 1fr), align: center, row-gutter: 3pt,
    figure(row.Might), figure(row.Wits), ..("Might", "Wits").map(name => text(size: 7pt, smallcaps(name))))
  block(width: 63.5mm, height: 88.9mm, inset: 3.5mm,
    block(width: 100%, height: 100%, stroke: colour, radius: 1.5mm, inset: 0.9mm,
      grid(columns: 100%, rows: (auto, auto, auto, 1fr, auto),
        block(fill: colour, radius: 0.8mm, inset: 2mm, head),
        if "Art" in row { image(row.Art, width: 100%, height: 36mm, fit: "cover") },
        block(width: 100%, fill: rgb("#f5f1e8"), inset: 1.3mm, kind),
        fit-text(row),
        block(stroke: (top: 0.5pt + colour), inset: 1mm, scores))))
}
#for sheet in csv("cards.csv", row-type: dictionary).chunks(9) { pagebreak(weak: true); grid(columns: 3, ..sheet.map(card)) }
