# Several expeditions, with their settings, as a booklet.
use: [house, tables, expedition]
title: "{{ game.title }}: {{ records[0].title if records | length == 1 else (records | length | words) ~ ' expeditions' }}"
book: yes
covers: "{{ edition != 'large-print' }}"
furniture: furniture
filler: [{part: notes-page}]
let: {bound: yes}
document:
  - part: front-cover
    with: {above: "{{ game.pitch }}"}
    content:
      - {text: "{{ records[0].title if records | length == 1 else (records | length | words | title) ~ ' Expeditions' }}",
         font: title, size: 18pt, lines: 2, shrink: 0.5, padding: 0 12mm 6mm}
  - bare: yes
    page:
      - {image: art/orchid-wonder.svg, grow: 1, after: 6mm, alt: A comet orchid}
      - {text: "To be played with *{{ game.title }}*, {{ game.volume }}: {{ game.subtitle }}.", align: centre}
  - ending: [{part: tailpiece, with: {picture: vignette-ship}}]
    chapter:
      - {heading: "{{ words.contents }}", style: page-title, level: 0}
      - part: double-rule
      - {contents: , depth: 1, before: 5mm, size: 12pt}
  - repeat: records
    as: trip
    group:
      - if: trip.setting and (records | map(attribute='setting') | list).index(trip.setting) == loop.index0
        let: {land: "{{ trip.setting }}"}
        spread: [{part: setting-sheet}]
        title: "{{ land.title }}"
      - {spread: [{part: expedition-sheet}], title: "{{ trip.title }}"}
      - {if: trip.obstacles | written, spread: [{part: worked-obstacles}]}
  - {spread: [{part: gm-reference}], last: yes}
  - {part: back-cover, last: yes}
