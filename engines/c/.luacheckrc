std = "luajit"
max_line_length = 100
files["love"].std = "luajit+love"
