# Estimates from the open tools for the design on one clock, which build.tcl shows beside Quartus's
# figures. The clock is that of another maker's chip. `scripts/fit --record` writes the numbers.
set estimate(alms) 30074
set estimate(m10k) 360
set estimate(dsp) 34-66
set estimate(mhz) 85.5
