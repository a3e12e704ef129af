# Runs the bench in Questa or ModelSim, under Linux. In this folder: vsim -do questa.do
exec make program 2>@1
vlib build/work
vlog -work build/work +incdir+.. -y ../design -y ../lab4 -y ../lab5 +libext+.v bench/bench.v gomoku_avalon_scorer.v
vsim -voptargs=+acc -onfinish stop -lib build/work bench
add wave /bench/*
set program [open |build/search]
run -all
puts [read $program]
