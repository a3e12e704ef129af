/* What only the simulated bridge can tell. */

/* Seconds at 50 MHz. */
double simulated_seconds(void);
/* How often bench.v has seen the bus misused. */
unsigned simulated_faults(void);
