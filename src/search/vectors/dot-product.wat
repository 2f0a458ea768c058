;; For each of `count` rows of int8, its dot product with an int16 query. The build assembles this file.
(module
  (import "host" "memory" (memory 1))
  (func (export "dotProducts")
    (param $query i32) (param $row i32) (param $count i32) (param $dimensions i32) (param $out i32)
    (local $low v128) (local $high v128) (local $column i32) (local $rowEnd i32)
    (loop $eachRow
      (local.set $low (i32x4.splat (i32.const 0)))
      (local.set $high (local.get $low))
      (local.set $column (local.get $query))
      (local.set $rowEnd (i32.add (local.get $row) (local.get $dimensions)))
      ;; Two sums, so that one addition need not wait for the other.
      (loop $eachSixteen
        (local.set $low (i32x4.add (local.get $low)
          (i32x4.dot_i16x8_s (v128.load8x8_s (local.get $row)) (v128.load (local.get $column)))))
        (local.set $high (i32x4.add (local.get $high)
          (i32x4.dot_i16x8_s (v128.load8x8_s offset=8 (local.get $row)) (v128.load offset=16 (local.get $column)))))
        (local.set $column (i32.add (local.get $column) (i32.const 32)))
        (local.set $row (i32.add (local.get $row) (i32.const 16)))
        (br_if $eachSixteen (i32.lt_u (local.get $row) (local.get $rowEnd))))
      (local.set $low (i32x4.add (local.get $low) (local.get $high)))
      (i32.store (local.get $out)
        (i32.add
          (i32.add (i32x4.extract_lane 0 (local.get $low)) (i32x4.extract_lane 1 (local.get $low)))
          (i32.add (i32x4.extract_lane 2 (local.get $low)) (i32x4.extract_lane 3 (local.get $low)))))
      (local.set $out (i32.add (local.get $out) (i32.const 4)))
      (local.set $count (i32.sub (local.get $count) (i32.const 1)))
      (br_if $eachRow (local.get $count)))))
