# Presets for --shop. Shops change their rules: check the current guide before you order.
#
# standard      pdf-x-1a, flattened (no transparency), or any
# cover         outside (one page), outside-and-inside (two pages), or pages (left in reading order)
# bindings      in order of preference; the spine is spine-allowance, plus spine-per-page for each interior page
# gutters       the narrowest inside margin, by the lowest page count that needs it
drivethrurpg: &lightning
  colour: cmyk
  ink-limit: 240
  bleed: 0.125in
  spine-bleed: no
  safe-margin: 0.5in
  file-type: pdf
  standard: pdf-x-1a
  cover: outside
  blank-last-page: yes
  bindings:
    paperback: {min-pages: 18, max-pages: 1200, page-multiple: 2, spine-per-page: 0.00195in}
lightning-source: *lightning
lulu:
  colour: rgb
  bleed: 0.125in
  safe-margin: 0.5in
  file-type: pdf
  standard: flattened
  cover: outside
  bindings:
    paperback: {min-pages: 32, max-pages: 800, page-multiple: 2, spine-per-page: 0.00225225in, spine-allowance: 0.06in}
    stapled booklet: {min-pages: 4, max-pages: 48, page-multiple: 4}
kdp:
  colour: rgb
  bleed: 0.125in
  spine-bleed: no
  safe-margin: 0.5in
  file-type: pdf
  standard: flattened
  cover: outside
  bindings:
    paperback: {min-pages: 24, max-pages: 828, page-multiple: 2, spine-per-page: 0.002252in}
  gutters: {301: 0.625in, 501: 0.75in, 701: 0.875in}
mixam:
  colour: cmyk
  ink-limit: 300
  bleed: 0.125in
  safe-margin: 0.25in
  file-type: pdf
  standard: any
  cover: outside-and-inside
  bindings:
    paperback: {min-pages: 48, max-pages: 800, page-multiple: 2, spine-per-page: 0.05mm}
    stapled booklet: {min-pages: 4, max-pages: 64, page-multiple: 4}
game-crafter:
  colour: rgb
  bleed: 0.125in
  safe-margin: 0.125in
  file-type: png
  standard: any
  cover: pages
  bindings:
    stapled booklet: {min-pages: 4, max-pages: 40, page-multiple: 4}
