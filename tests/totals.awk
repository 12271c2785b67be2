# Adds up the summaries that Check and lit print, one log a program. Fails if any test or program did.
FNR == 1 { failed_before = failed }
/^[0-9]+%: Checks: / { failed += $5 + $7; passed += $3 - $5 - $7 }
/^  (Passed) *: +[0-9]+ \(/ { passed += $(NF - 1) }
/^  (Failed|Unresolved) *: +[0-9]+ \(/ { failed += $(NF - 1) }
/^EXITED [0-9]+: / { if (failed == failed_before) failed++; culprits = culprits " " $3 }
END {
  if (culprits) print "Failures in:" culprits
  printf "%d passed, %d failed\n", passed, failed
  exit failed > 0
}
