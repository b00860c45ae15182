# The book that is made from a manuscript. `book` holds its settings and its chapters.
title: "{{ book.title }}"
short-title: "{{ book.short_title }}"
author: "{{ book.author }}"
page-size: "{{ book.page_size or 'half' }}"
margin: "{{ book.margin or ('20mm 17mm 21mm' if book.wide else '16mm 14mm 17mm' if book.width > 340 else '9%') }}"
headroom: "{{ 1.7 if book.margin and paper.safe > 30 else 2.3 }}em" # less at a shop, so that stated margins can hold
size: "{{ book.size or ('0.82em' if book.width < 260 else '') }}"
style: book
book: yes
covers: "{{ covered }}"
multiple: "{{ 4 if edition == 'press' or not (book.wide or edition == 'screen') else 2 if covered else 1 }}"
furniture: furniture
cover-spread: [{image: "{{ spread }}", focus: "{{ focus }}"}]
backdrop: &background
  - if: edition != 'ink-saver' and edition != 'large-print'
    group:
      - {image: "{{ background }}", width: 100%, height: 100%, fit: cover, text-panel: "{{ paper.safe - 2 }}"}
      - {if: not background, part: page-background}
let:
  across: "{{ book.columns or (2 if book.wide else '') }}" # otherwise the style “prose” decides
  display: "{{ ([book.width / 40, book.height / 56] | min) | round(1) }}" # title pages grow with the page
  front: "{{ book.cover }}"
  back: "{{ book.back_cover }}"
  spread: "{{ book.cover_spread }}"
  background: "{{ book.background }}"
  focus: "{{ book.cover_focus }}"
  titled: "{{ (book.cover_title or 'yes') | yes }}"
  covered: "{{ edition == 'press' or front != '' or back != '' or spread != '' }}"
document:
  - if: covered and not (front or spread)
    page: [{part: front-cover}]
    bare: yes
    reflow: no
    size: "{{ display }}"
  - if: front or spread
    page: [{if: titled, part: illustrated-front-cover}]
    backdrop:
      - {image: "{{ front }}", width: 100%, height: 100%, fit: cover, focus: "{{ focus }}"}
      - {if: titled and not spread, part: cover-shade}
      - {if: titled and spread, part: cover-glow}
    bare: yes
    reflow: no
    size: "{{ display }}"
  - {if: covered, page: , bare: yes, backdrop: [{if: edition != 'press', group: *background}]}
  - {page: [{part: title-page}], bare: yes, reflow: no, size: "{{ display }}", id: "{{ book.title_id }}"}
  - if: book.contents
    columns: "{{ 2 if book.long_contents and book.width > 340 else 1 }}"
    gap: 8mm
    chapter:
      - {heading: "{{ words.contents }}", style: heading-1, level: 0, span: yes}
      - {contents: , depth: "{{ book.contents }}", except: "{{ book.unlisted }}"}
  - repeat: book.chapters
    style: prose
    columns: "{{ across }}"
    gap: "{{ 7 if book.wide else 5 }}mm"
    chapter: [{prose: "{{ item }}"}]
  - if: book.index
    columns: "{{ 3 if book.wide else 2 }}"
    chapter:
      - {heading: "{{ words.index }}", level: 1, span: yes}
      - index:
  - {if: covered, page: , bare: yes, last: yes, backdrop: [{if: edition != 'press', group: *background}]}
  - {if: covered and not (back or spread), page: [{part: back-cover}], bare: yes, reflow: no, size: "{{ display }}"}
  - if: back or spread
    page: [{if: book.blurb, part: illustrated-back-cover}]
    backdrop: [{image: "{{ back }}", width: 100%, height: 100%, fit: cover}]
    bare: yes
    reflow: no
    size: "{{ display }}"
