words:
  on-page: Nページ
  on-this-page: このページ
  opposite: 隣のページ
  overleaf: 次のページ
  centre-pages: 中央の見開き
  front-cover: 表紙
  inside-front-cover: 表紙の裏
  inside-back-cover: 裏表紙の内側
  back-cover: 裏表紙
  contents: 目次
  index: 索引
  see: →
  see-also: →
  notes: メモ
styles:
  prose: {leading: 1.6} # ideographs fill their squares, and need more room between lines
