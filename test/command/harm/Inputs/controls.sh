# Prints ESC, BEL, CR, DEL and C1's CSI in UTF-8, between two words.
printf 'from\033[2J\007\r\177\302\2332Jto'
