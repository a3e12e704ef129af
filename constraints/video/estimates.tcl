# Estimates from the open tools for the small design, which build.tcl shows beside Quartus's figures.
# The clock is that of another maker's chip. `scripts/fit --record --design video` writes the numbers.
set estimate(alms) 1837
set estimate(m10k) 29
set estimate(dsp) 4-12
set estimate(mhz) 93.6
