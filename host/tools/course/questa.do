# Runs the bench in Questa or ModelSim. In this folder: vsim -do questa.do
file mkdir build
vlib build/work
vlog -work build/work +incdir+.. -y ../design +libext+.v bench/bench.v {*}[glob *.v]
vsim -voptargs=+acc -onfinish stop -lib build/work bench
add wave /bench/*
run -all
