first: [
  Ada, Agnes, Albert, Ambrose, Amina, Arabella, Augustus, Barnaby, Beatrice, Cecil,
  Clara, Cornelius, Dadabhai, Dorcas, Ebenezer, Edith, Effie, Enoch, Esther, Ezra,
  Flora, Gideon, Harriet, Hester, Horace, Ida, Ignatius, Isambard, Jabez, Jemima,
  Keziah, Kwame, Lavinia, Lemuel, Lettice, Maud, Mei, Miriam, Nathaniel, Obadiah,
  Octavia, Percival, Phoebe, Rukmini, Septimus, Silas, Tabitha, Ursula, Wilfred, Zillah,
]
last: [Abernethy, Banerjee, Crake, Da Costa, Fothergill, Llewellyn, Macaulay, O'Rourke, Pettifer, Thrupp]
