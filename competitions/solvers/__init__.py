"""Pure computation on plain data: allocation, reviewer assignment and calibration."""
