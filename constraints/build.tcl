# Compiles the project, checks its timing and writes both bitstreams.
# Run it in the folder that scripts/quartus wrote, on Linux or Windows:  quartus_sh -t build.tcl

load_package flow

# By the setting of the MSEL switches: whether the HPS expects a compressed file.
set bitstreams {gomoku-msel-00000.rbf off gomoku-msel-01010.rbf on}

# A failed build must not leave an older one's results to be taken for its own.
file delete {*}[dict keys $bitstreams] output_files/gomoku.sta.summary

project_open gomoku
execute_flow -compile
project_close

set summary [open output_files/gomoku.sta.summary]
set checks [regexp -all -inline -line {^Type\s*:\s*(.*?)\s*\nSlack\s*:\s*(\S+)\s*$} [read $summary]]
close $summary
if {[lsearch -glob $checks "*Setup 'clock_50'"] < 0} {
    error "timing was not analysed: output_files/gomoku.sta.summary has no set-up slack for clock_50"
}
foreach {- check slack} $checks {
    # A slack that rounds to -0.000 has failed too.
    if {[string match -* $slack]} {
        error "timing fails: $check has a slack of $slack ns; see output_files/gomoku.sta.rpt"
    }
}

dict for {name compression} $bitstreams {
    exec [file join $quartus(binpath) quartus_cpf] -c -o bitstream_compression=$compression \
        output_files/gomoku.sof $name >@ stdout 2>@ stderr
}
