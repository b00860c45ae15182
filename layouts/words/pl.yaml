words:
  on-page: na stronie N
  on-this-page: na tej stronie
  opposite: na stronie obok
  overleaf: na odwrocie
  centre-pages: na rozkładówce
  front-cover: na okładce
  inside-front-cover: na drugiej stronie okładki
  inside-back-cover: na trzeciej stronie okładki
  back-cover: na tylnej okładce
  contents: Spis treści
  index: Indeks
  see: zob.
  see-also: zob. też
  notes: Notatki
