
# The codec's bit clock lies several cycles from its data, so the picture's window is ample.
set audio [get_ports {AUD_XCK AUD_BCLK AUD_DACLRCK AUD_DACDAT}]
set_output_delay -clock clock_50 -max 3.000 $audio
set_output_delay -clock clock_50 -min 0.000 $audio

# I2C is slow.
set_false_path -from [get_ports FPGA_I2C_SDAT]
set_false_path -to [get_ports {FPGA_I2C_SCLK FPGA_I2C_SDAT}]

# Above 50 MHz the accelerator has a clock of its own.
derive_pll_clocks
derive_clock_uncertainty
set pll [get_clocks -nowarn *pll*divclk]

# The edges of the two clocks come as close as 2.8 ns, but what crosses between them is either
# synchronised or steady for two cycles first. So those paths need only be shorter than a cycle.
if {[get_collection_size $pll] > 0} {
    foreach {from to} [list clock_50 $pll $pll clock_50] {
        set_max_delay -from $from -to $to 14.000
        set_min_delay -from $from -to $to -14.000
    }
}
