# Compiles the project until it meets timing, writes the bitstreams and sums the result up.
# Run it in the folder that scripts/quartus wrote, on Linux or Windows:
#
#   quartus_sh -t build.tcl [SEED...]
#
# It tries the accelerator's fastest clock first, and steps down when that is too fast. For any other
# miss it tries the next seed, which gives another placement. The first result that meets timing is kept.

load_package flow
source estimates.tcl

# The accelerator's clocks to try, in MHz; 50 needs no PLL. A design with no accelerator has one empty entry.
set rates {70 60 50}

set seeds [expr {[llength $quartus(args)] ? $quartus(args) : {1 2 3 4}}]
foreach seed $seeds {
    if {![regexp {^(0|[1-9][0-9]{0,8})$} $seed]} { error "a seed is a whole number, not '$seed'" }
}

# Quartus's name for the PLL's output, as a pattern.
set pll *pll*divclk

# By the setting of the MSEL switches: whether the HPS expects a compressed file.
set bitstreams {gomoku-msel-00000.rbf off gomoku-msel-01010.rbf on}

# The text of one of Quartus's reports, or nothing if it has not been written.
proc report_text {kind} {
    if {![file exists output_files/gomoku.$kind]} { return "" }
    set file [open output_files/gomoku.$kind]
    set text [read $file]
    close $file
    return $text
}

# Each check that fails and its slack, the worst first. Every one of the clocks must have been timed.
proc misses {clocks} {
    set pattern {^Type\s*:\s*(.*?)\s*\nSlack\s*:\s*(\S+)\s*$}
    set checks [regexp -all -inline -line $pattern [report_text sta.summary]]
    foreach clock $clocks {
        if {[lsearch -glob $checks "*Setup '$clock'"] < 0} {
            error "timing was not analysed: output_files/gomoku.sta.summary has no set-up slack for $clock"
        }
    }
    set failed {}
    foreach {- check slack} $checks {
        # A slack that rounds to -0.000 has failed too.
        if {[string match -* $slack]} { lappend failed [list $check $slack] }
    }
    return [lsort -real -index 1 $failed]
}

proc show_figures {} {
    global estimate pll
    set layout "%-22s %16s %10s"
    puts "\n[format $layout {} Quartus estimated]"
    foreach {name key label} {
        ALMs alms {Logic utilization \(in ALMs\)} M10K m10k {Total RAM Blocks} DSP dsp {Total DSP Blocks}
    } {
        set real unknown
        regexp -line "^$label : (\[0-9,\]+ / \[0-9,\]+)" [report_text fit.summary] - real
        puts [format $layout $name [string map {, {} / of} $real] $estimate($key)]
    }
    # There is a table for each slow corner, with a row for each clock.
    set fmax [dict create clock_50 unknown]
    set row {^; [0-9.]+ MHz +; ([0-9.]+) MHz +; (\S+) +;}
    foreach {- mhz clock} [regexp -all -inline -line $row [report_text sta.rpt]] {
        if {[string match $pll $clock]} { set clock PLL } elseif {$clock ne "clock_50"} continue
        set known [expr {[dict exists $fmax $clock] && [dict get $fmax $clock] ne "unknown"}]
        if {!$known || $mhz < [dict get $fmax $clock]} { dict set fmax $clock $mhz }
    }
    dict for {clock mhz} $fmax { puts [format $layout "Fmax of $clock, MHz" $mhz $estimate(mhz)] }
    puts "The estimates are from open tools, and that of Fmax is from another maker's chip.\n"
}

# Not by an error, whose stack trace would bury the advice.
proc give_up {args} {
    project_close
    show_figures
    puts [join $args "\n"]
    exit 1
}

# A failed build must not leave an older one's results to be taken for its own.
set results {output_files/gomoku.fit.summary output_files/gomoku.sta.summary output_files/gomoku.sta.rpt}
file delete {*}[dict keys $bitstreams] gomoku.sof gomoku.jic output_files/gomoku.sof {*}$results

# Compiles for one rate, and returns the misses of the last seed that it tried.
proc compile {rate may_step_down} {
    global seeds seed results pll
    set clocks clock_50
    if {$rate ne ""} {
        puts "Compiling with the accelerator at $rate MHz."
        set_parameter -name ACCELERATOR_MHZ $rate
        if {$rate > 50} { lappend clocks $pll }
    }
    if {[catch {execute_module -tool map}]} {
        give_up "synthesis failed: see the errors in output_files/gomoku.map.rpt"
    }
    foreach seed $seeds {
        file delete {*}$results
        set_global_assignment -name SEED $seed
        if {[catch {execute_module -tool fit}]} {
            # A slower clock needs fewer copied registers, and leaves the router more freedom.
            if {$may_step_down} { return {{fit failed}} }
            give_up "the design was not placed and routed: see the errors in output_files/gomoku.fit.rpt." \
                "If the chip is full, compare its Fitter RAM Summary with scripts/fit memory"
        }
        execute_module -tool sta
        set misses [misses $clocks]
        if {$misses eq ""} break
        puts "Seed $seed misses timing: [join [lindex $misses 0] { has a slack of }] ns."
        if {$may_step_down && [lsearch -glob -index 0 $misses "*Setup '$pll'"] >= 0} break
    }
    return $misses
}

project_open gomoku
foreach rate $rates {
    set misses [compile $rate [expr {$rate ne [lindex $rates end]}]]
    if {$misses eq ""} break
}
execute_module -tool asm

if {$misses ne ""} {
    lassign [lindex $misses 0] check slack
    set next [expr {[tcl::mathfunc::max {*}$seeds] + 1}]
    set advice "Try more seeds: quartus_sh -t build.tcl $next [incr next] [incr next] [incr next]."
    # Seeds move a path by a few per cent of the period.
    if {$slack < -1.0} {
        set advice "Seeds are unlikely to mend that: the path needs a register more, or less logic."
    }
    give_up "timing fails with seeds [join $seeds {, }]; with the last, $check has a slack of $slack ns." \
        $advice "Report Timing in Quartus's Timing Analyzer shows the path. There is no .rbf, but" \
        "output_files/gomoku.sof may be loaded over JTAG to try the picture."
}
project_close

file copy output_files/gomoku.sof gomoku.sof
dict for {name compression} $bitstreams {
    exec [file join $quartus(binpath) quartus_cpf] -c -o bitstream_compression=$compression \
        gomoku.sof $name >@ stdout 2>@ stderr
}
# With no accelerator it needs no ARM either, and can start from the board's serial flash.
if {$rate eq ""} {
    exec [file join $quartus(binpath) quartus_cpf] -c -d EPCS128 -s 5CSEMA5 \
        gomoku.sof gomoku.jic >@ stdout 2>@ stderr
}
puts "\nTiming is met with seed $seed[expr {$rate eq "" ? "" : ", and the accelerator at $rate MHz"}]."
puts "For a first picture: quartus_pgm -c DE-SoC -m jtag -o \"p;gomoku.sof@2\""
show_figures
