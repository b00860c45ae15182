# What every theme starts from. A theme changes any of these by naming it again.
fonts:
  garamond:
    regular: eb-garamond/EBGaramond_400Regular.ttf
    italic: eb-garamond/EBGaramond_400Regular_Italic.ttf
    bold: eb-garamond/EBGaramond_600SemiBold.ttf
    bold-italic: eb-garamond/EBGaramond_600SemiBold_Italic.ttf
  playfair:
    regular: playfair-display/PlayfairDisplay_400Regular.ttf
    italic: playfair-display/PlayfairDisplay_400Regular_Italic.ttf
    bold: playfair-display/PlayfairDisplay_700Bold.ttf
    bold-italic: playfair-display/PlayfairDisplay_700Bold_Italic.ttf
  atkinson:
    regular: atkinson-hyperlegible-next/AtkinsonHyperlegibleNext_400Regular.ttf
    italic: atkinson-hyperlegible-next/AtkinsonHyperlegibleNext_400Regular_Italic.ttf
    bold: atkinson-hyperlegible-next/AtkinsonHyperlegibleNext_700Bold.ttf
    bold-italic: atkinson-hyperlegible-next/AtkinsonHyperlegibleNext_700Bold_Italic.ttf
  courier:
    regular: courier-prime/CourierPrime_400Regular.ttf
    italic: courier-prime/CourierPrime_400Regular_Italic.ttf
    bold: courier-prime/CourierPrime_700Bold.ttf
    bold-italic: courier-prime/CourierPrime_700Bold_Italic.ttf
  symbols: noto-sans-symbols-2/NotoSansSymbols2_400Regular.ttf
  text: garamond
  title: playfair
  form: garamond
fallback: [garamond, symbols, atkinson, courier]

colours:
  ink: "#000000"
  accent: "#7a1f2b"
  second: "#2f5233"
  red: "#a3202c"
  grey: "#666666"
  faint: "#a6a6a6"
  wash: "#f5f1e8"
  white: "#ffffff"
  paper: "#fbf6e9" # of the screen edition
  # For the types of card in a deck.
  card-1: accent
  card-2: "#2f5233"
  card-3: "#27446e"
  card-4: "#8a5a14"
  card-5: "#573764"
  card-6: "#1d5f62"
  card-7: "#9a4220"
  card-8: "#45484d"

icons:
  {spades: ♠, hearts: ♥, diamonds: ♦, clubs: ♣, die1: ⚀, die2: ⚁, die3: ⚂, die4: ⚃, die5: ⚄, die6: ⚅,
   star: ★, skull: ☠, box: ☐, tick: ✓, cross: ✗, dot: ●, circle: ○, hand: ☞,
   die-d4: art/d4.svg, die-d6: art/d6.svg, die-d8: art/d8.svg, die-d10: art/d10.svg, die-d12: art/d12.svg,
   die-d20: art/d20.svg}
marks: {♥: red-suit, ♦: red-suit}

words:
  on-page: on page N
  on-this-page: on this page
  opposite: opposite
  overleaf: overleaf
  centre-pages: on the centre pages
  front-cover: on the front cover
  inside-front-cover: inside the front cover
  inside-back-cover: inside the back cover
  back-cover: on the back cover
  contents: Contents
  index: Index
  see: see
  see-also: see also
  notes: Notes
  gear: Gear
  map: Map
  map-door: Door
  map-locked: Locked door
  map-secret: Secret door
  map-window: Window
  map-open: Opening

styles:
  body: {font: text, size: 10.5pt, leading: 1.24, colour: ink}
  document: {margin: 12mm}
  chapter: {gap: 5mm}
  flow: {gap: 5mm}
  prose: {align: justify, hyphenate: yes, indent: 1.1em}
  book: {} # of one Markdown file
  paragraph: {} # of Markdown
  entry: {indent: 0, before: 0.15em} # one of several paragraphs that open in bold
  lead-in: {indent: 0, before: 0.55em, after: 0.1em, keep: with-next, align: left} # a short line all in bold
  heading: {font: title, align: left, hyphenate: no, keep: with-next, leading: 1.15}
  heading-1: {size: 1.9em, before: 1.1em, after: 0.55em}
  heading-2: {size: 1.3em, before: 0.9em, after: 0.25em}
  heading-3: {size: 1.1em, before: 0.7em, after: 0.15em}
  heading-4: {font: text, bold: yes, before: 0.6em, after: 0.1em}
  heading-6: {font: text, italic: yes, before: 0.5em}
  heading-5: {font: text, caps: small, tracking: 40, colour: accent, before: 0.5em, after: 0.05em}
  strong: {bold: yes}
  emphasis: {italic: opposite}
  strike: {strike: yes}
  underline: {underline: yes}
  superscript: {size: 0.7em, rise: 0.45}
  subscript: {size: 0.7em, rise: -0.18}
  small-caps: {caps: small, tracking: 20}
  highlight: {colour: accent, underline: yes}
  red-suit: {colour: red}
  link: {colour: accent}
  reference: {}
  drop-capital: {font: title, colour: accent}
  code: {font: courier, size: 0.88em, hyphenate: no, figures: plain, caps: none, tracking: 0} # among words
  code-block:
    {like: code, size: 0.82em, align: left, padding: 0.4em 0.6em, border: 0.4, border-colour: faint, before: 0.7em,
     after: 0.7em}
  list: {before: 0.35em, after: 0.35em, gap: 0.12em, marker: • –}
  unmarked-list: {marker: " "}
  term: {bold: yes, align: left, before: 0.45em, keep: with-next} # of a definition list
  definition: {padding: 0 0 0 1.2em, after: 0.3em}
  definition-line: {hang: 1em, padding: 0, align: left, before: 0.1em, after: 0.1em} # a term and its text on one line
  spacer: {height: 0.7em}
  credit: {font: text, size: 0.8em, caps: none, italic: yes, bold: no, colour: grey, align: left, before: 0, after: 0}
  inner-list: {before: 0.12em, after: 0.12em}
  item: {indent: 0, gap: 0.2em}
  marker: {colour: accent}
  rule: {before: 0.6em, after: 0.6em, stroke: grey, thickness: 0.4}
  image: {before: 0.5em, after: 0.5em}
  caption: {size: 0.88em, italic: yes, align: centre, padding: 0.3em 0 0}
  footnote: {size: 0.82em, align: left, indent: 1em}
  long-note: {padding: 0 0 0 1.2em, before: 0.6em, after: 0.6em} # too long for the foot of a page
  table:
    {size: 0.9em, leading: 1.15, align: left, figures: lining, indent: 0, before: 0.7em, after: 0.9em, rules: 0.7,
     border-colour: accent}
  table-caption: {size: 0.92em, bold: yes, align: left, before: 0.8em, keep: with-next}
  table-header: {bold: yes, hyphenate: no}
  table-row: {}
  cell: {padding: 0.16em 0.35em}
  quote: {italic: yes, padding: 0 1.2em, before: 0.5em, after: 0.5em}
  readaloud:
    {italic: yes, padding: 0.2em 0 0.2em 0.8em, border: 1.2, sides: left, border-colour: accent, before: 0.6em,
     after: 0.6em, keep: together}
  sidebar:
    {size: 0.92em, padding: 0.6em 0.8em, border: 0.5, border-colour: accent, before: 0.9em, after: 0.8em, keep: together}
  box-title: {bold: yes, italic: no, colour: accent, align: left, after: 0.2em, keep: with-next}
  contents: {align: left, hyphenate: no}
  contents-1: {before: 0.45em}
  contents-2: {size: 0.92em, padding: 0 0 0 1.2em}
  contents-3: {size: 0.88em, padding: 0 0 0 2.4em, italic: yes}
  contents-folio: {font: text, caps: none, bold: no, tracking: 0, padding: 0}
  index-entry: {size: 0.92em, align: left}
  prompt: {size: 7.5pt, leading: 1.1, italic: yes, bold: no, colour: grey, align: left, font: text, caps: none, tracking: 0}
  label: {caps: small, tracking: 40, colour: accent, align: left, hyphenate: no}
  title: {font: title, size: 30pt, leading: 1.1, align: centre, hyphenate: no, shrink: 0.4}
  subtitle: {size: 14pt, italic: yes, align: centre, hyphenate: no}
  byline: {size: 12pt, caps: small, tracking: 60, align: centre, hyphenate: no}
  cover-text: {colour: white, align: centre, text-outline: 0.2pt black, text-shadow: "0 0.03em 0.1em #00000090"}
  cover-blurb: {fill: "#ffffffe0", padding: 1.2em 1.4em, radius: 2}
  art-caption: {fill: "#ffffffe0", padding: 0.25em 0.6em, radius: 2, align: left}
  spine: {font: title, size: 14pt, leading: 1, bold: yes, hyphenate: no, text-outline: 0.4pt white}
  spine-on-art: {colour: white, text-outline: 0.6pt black}
  running-head: {size: 8pt, colour: grey, shrink: 0.8}
  folio: {size: 9pt}
  card: {size: 10.5pt, leading: 1.15, figures: lining}
  card-frame: {border: 1, radius: 1.5mm, padding: 0.9mm}
  card-head: {padding: 1.3mm 1.6mm 1.3mm 2mm, radius: 0.8mm, gap: 1.5mm}
  card-title: {font: title, bold: yes, size: 1.2em, leading: 1.1, lines: 4, valign: middle}
  card-cost: {grow: 0, bold: yes, size: 1.25em, leading: 1, height: 1.36em, padding: 0 0.42em, fill: white, radius: 1em, valign: middle}
  card-type: {size: 0.88em, caps: small, tracking: 50, align: centre, padding: 0.7mm 1mm, fill: wash, before: 0.6mm}
  card-picture: {grow: 1, height: 22%, before: 1.2mm, after: 0.6mm}
  card-symbol: {size: 4.5em, leading: 1.1, align: centre}
  card-body: {padding: 1.4mm 1.9mm, valign: middle, gap: 0.1em}
  card-name: {font: title, bold: yes, size: 1.7em, align: centre, leading: 1.1}
  card-text: {colour: ink, after: 0.45em}
  card-flavour: {italic: yes, size: 0.88em, colour: "#4a4a4a", before: 0.3em, after: 0.6em}
  card-detail: {size: 0.8em}
  card-label: {caps: small, tracking: 30, colour: grey}
  card-stats: {border: 0.5, sides: top, padding: 0.7mm 0 0.5mm, align: centre, leading: 1}
  card-stat: {bold: yes, size: 1.25em, lines: 1}
  card-stat-label: {size: 7pt, caps: small, tracking: 20, colour: "#4a4a4a"}
  card-footer: {size: 7pt, colour: grey, align: centre, padding: 0.3mm 1mm}
  card-token: {bold: yes}
  card-back: {border: 1.2, double: 2.4, radius: 1.5mm}
  card-back-title: {font: title, bold: yes, leading: 1.1}

  # Maps, stat blocks and diagrams.
  run-in: {bold: yes}
  map: {stroke: grey, align: left, hyphenate: no, figures: lining, indent: 0, before: 0.6em, after: 0.6em}
  map-key: {size: 0.9em, leading: 1.15}
  map-coordinate: {size: 0.7em, leading: 1.1}
  map-marker: {bold: yes, italic: no, colour: accent, leading: 1, align: centre}
  map-name: {size: 0.85em, leading: 1.1, bold: yes, align: centre, fill: white, radius: 2, padding: 0.1em 0.3em}
  qr: {width: 22mm}
  stat-block:
    {size: 0.92em, leading: 1.18, align: left, hyphenate: no, figures: lining, indent: 0, padding: 0.5em 0.7em 0.6em,
     border: 0.6, border-colour: accent, before: 0.7em, after: 0.7em}
  stat-head: {gap: 0.6em}
  stat-name: {font: title, size: 1.2em, bold: yes, colour: accent}
  stat-tag: {italic: yes, valign: middle}
  stat-about: {italic: yes, before: 0.1em}
  stat-profile: {size: 1em, before: 0.4em, after: 0.4em, stripe: none, rules: 0.4}
  stat-gear: {like: stat-profile, size: 0.95em, rules: 0, before: 0}
  stat-text: {before: 0.2em}
  stat-type: {after: 0.3em} # this and the next four are in a manuscript's stat block
  stat-line: {before: 0.18em}
  stat-section:
    {caps: small, tracking: 40, bold: no, colour: accent, size: 1.08em, border: 0.4, sides: bottom, border-colour: accent,
     padding: 0 0 0.05em, before: 0.55em, after: 0.2em, keep: with-next}
  stat-rule: {stroke: accent, before: 0.3em, after: 0.2em}
  stat-abilities: {size: 0.92em, rules: 0}
  chart: &diagram
    {size: 0.92em, leading: 1.15, align: centre, hyphenate: no, figures: lining, indent: 0, stroke: accent,
     thickness: 0.8, before: 0.7em, after: 0.7em}
  chart-label: {bold: yes, colour: accent}
  chart-box: {fill: wash, padding: 0.5em, valign: middle, keep: together}
  chart-name: {bold: yes}
  chart-text: {}
  phases: *diagram
  phase-box: {fill: wash, border: 0.5, border-colour: accent, radius: 2, padding: 0.4em, keep: together}
  phase-name: {bold: yes, colour: accent}
  phase-text: {}
  phase-again: {italic: yes, padding: 0.2em 0 0}
  track: {hyphenate: no, figures: lining, indent: 0, thickness: 0.6, before: 0.25em, after: 0.25em}
  track-label: {bold: yes, align: left}
  track-mark: {size: 0.75em, leading: 1.15, align: centre}

parts:
  # With `book.title`, `subtitle`, `author` and `date`.
  title-page:
    - {space: , grow: 2}
    - {text: "{{ book.title }}", style: title, size: 2.85em, lines: 12}
    - {rule: , width: 25%, place: centre, stroke: accent, before: 5mm, after: 5mm}
    - {text: "{{ book.subtitle }}", style: subtitle, size: 1.33em}
    - {space: , grow: 3}
    - {text: "{{ book.author }}", style: byline, size: 1.14em}
    - {text: "{{ book.date }}", align: centre}
    - {space: , grow: 1}

  # The outside of the press edition's cover.
  front-cover: [{part: title-page}]
  back-cover:
    - {space: , grow: 2}
    - {text: "{{ book.blurb }}", style: subtitle, size: 1.14em, padding: 0 10%}
    - {space: , grow: 3}

  # Over the image of a cover.
  cover-shade:
    - {shape: , stroke: none, height: 45%, fill: "linear-gradient(#00000090, transparent)"}
    - {if: book.author, shape: , stroke: none, y: 78%, fill: "linear-gradient(transparent, #00000090)"}
  cover-glow: # fades out before the spine, where a wraparound image continues
    - {shape: , stroke: none, y: -8%, height: 56%, fill: "radial-gradient(#00000058 15%, transparent 68%)"}
  illustrated-front-cover:
    - {space: 5%}
    - {text: "{{ book.title }}", style: title cover-text, size: 3.2em, lines: 6}
    - {text: "{{ book.subtitle }}", style: subtitle cover-text, size: 1.5em, bold: yes, before: 0.4em}
    - {space: , grow: 1}
    - {text: "{{ book.author }}", style: byline cover-text, size: 1.4em, bold: yes}
  illustrated-back-cover:
    - {space: , grow: 2}
    - {text: "{{ book.blurb }}", style: subtitle cover-blurb, size: 1.14em, width: 86%, place: centre}
    - {space: , grow: 3}

  # A canvas's elements behind every page of a book, unless its front matter has a `background`.
  page-background: []

  # With `page.folio`, `side`, `title`, `first`, `book` and `width`. The canvas is as wide as the text.
  furniture:
    - if: not page.first
      let:
        head: "{{ page.title if page.side == 'right' and page.title else page.book }}"
        most: "{{ (page.width / (15 if edition == 'large-print' else 8)) | int }}"
      text: "{{ head if head | length <= most else (head[:most] | trim) ~ '…' }}"
      style: running-head
      y: 1.5mm
      width: 100%
      align: "{{ page.side }}"
    - {text: "{{ page.folio }}", style: folio, y: 100% - 0.5mm, width: 100%, anchor: bottom left, align: "{{ page.side }}"}

  # Above a card's name, and again below it with `turned`.
  card-ornament:
    - {rule: , width: 22%, place: centre, thickness: 1.6, stroke: "{{ dye | default('card-1') }}", before: 3mm, after: 3mm}

  # With `copy`, on the last page of each copy in a numbered run.
  copy-number:
    - {text: "{{ copy }} / {{ numbered }}", style: folio, figures: lining, x: 50%, y: 100%, anchor: bottom}

  # With `table`, a random table as printed, and `odds` if they are wanted.
  random-table:
    - let: {chances: "{{ odds is defined and odds | yes }}"}
      header: 1
      table:
        - row:
            - {text: "{{ table.die }}", align: centre}
            - "{{ table.title }}"
            - {repeat: table.columns, text: "{{ item | replace('_', ' ') | capitalize }}"}
            - {if: chances, text: Odds, align: right}
        - repeat: table.rows
          as: entry
          row:
            - {text: "{{ entry.range }}", align: centre, bold: yes}
            - "{{ entry.text }}"
            - {repeat: table.columns, text: "{{ entry.fields[item] }}"}
            - {if: chances, text: "{{ entry.odds }}", align: right}
    - {if: table.note, text: "{{ table.note }}", italic: yes, size: 0.9em, after: 0.6em}

  # For Markdown: “::: part roll-table name=weather”.
  roll-table:
    - {part: random-table, with: {table: "{{ tables[name] }}"}}
