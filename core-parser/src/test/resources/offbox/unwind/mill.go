// The same call graph as in Mill.java, mill.js and mill.py: serve > request > (parse > digest | order > compare > digest).
package main

import (
	"sort"
	"time"
)

var sink int
var kept []byte

func stir(x, i int) int { return x*31 + i ^ x>>7 }

//go:noinline
func digest(n int) int {
	x := sink
	for i := 0; i < n; i++ {
		x = stir(x, i)
	}
	return x
}

//go:noinline
func parse() {
	sink = digest(20000)
	kept = make([]byte, 1<<16)
	sink++
}

//go:noinline
func compare(a, b int) bool {
	sink = digest(40)
	return a < b
}

//go:noinline
func order() {
	values := make([]int, 60)
	for i := range values {
		values[i] = i * 7919 % 61
	}
	sort.Slice(values, func(i, j int) bool { return compare(values[i], values[j]) })
}

//go:noinline
func request() {
	parse()
	order()
	sink++
}

//go:noinline
func serve() {
	for end := time.Now().Add(time.Second); time.Now().Before(end); {
		request()
	}
}

func main() { serve() }
