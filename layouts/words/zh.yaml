words:
  on-page: 第N页
  on-this-page: 本页
  opposite: 对页
  overleaf: 下页
  centre-pages: 中间跨页
  front-cover: 封面
  inside-front-cover: 封二
  inside-back-cover: 封三
  back-cover: 封底
  contents: 目录
  index: 索引
  see: 见
  see-also: 另见
  notes: 笔记
styles:
  prose: {leading: 1.6} # ideographs fill their squares, and need more room between lines
