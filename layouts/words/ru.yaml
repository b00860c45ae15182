words:
  on-page: на странице N
  on-this-page: на этой странице
  opposite: на соседней странице
  overleaf: на обороте
  centre-pages: на центральном развороте
  front-cover: на обложке
  inside-front-cover: на второй странице обложки
  inside-back-cover: на третьей странице обложки
  back-cover: на задней обложке
  contents: Содержание
  index: Указатель
  see: см.
  see-also: см. также
  notes: Заметки
