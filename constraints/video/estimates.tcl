# Estimates from the open tools for the small design, which build.tcl shows beside Quartus's figures.
# The clock is that of another maker's chip. `scripts/fit --record --design video` writes the numbers.
set estimate(alms) 1208
set estimate(m10k) 28
set estimate(dsp) 6-16
set estimate(mhz) 104.4
