
# Added by scripts/quartus --pll, for the accelerator's own clock.
derive_pll_clocks
derive_clock_uncertainty

# The edges of the two clocks come as close as 1.5 ns, but what crosses between them is either
# synchronised or steady for two cycles first. So those paths need only be shorter than a cycle.
set pll [get_clocks *pll*divclk]
foreach {from to} [list clock_50 $pll $pll clock_50] {
    set_max_delay -from $from -to $to 15.000
    set_min_delay -from $from -to $to -15.000
}
