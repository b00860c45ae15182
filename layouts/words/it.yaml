words:
  on-page: a pagina N
  on-this-page: in questa pagina
  opposite: nella pagina a fianco
  overleaf: sul retro
  centre-pages: nelle pagine centrali
  front-cover: in copertina
  inside-front-cover: in seconda di copertina
  inside-back-cover: in terza di copertina
  back-cover: in quarta di copertina
  contents: Sommario
  index: Indice analitico
  see: vedi
  see-also: vedi anche
  notes: Note
