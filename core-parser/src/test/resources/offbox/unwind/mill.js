// The same call graph as in mill.go.
let sink = 0;
function digest(n) {
  let x = sink | 0;
  for (let i = 0; i < n; i++) x = (Math.imul(x, 31) + i) | 0;
  return x;
}
function parse() { sink = digest(20000) + JSON.parse('[1,2,{"a":3}]').length; }
function compare(a, b) { sink = digest(40); return a - b; }
function order() { sink += Array.from({ length: 60 }, (_, i) => (i * 7919) % 61).sort(compare)[0]; }
function request() { parse(); order(); sink++; }
function serve() { for (const end = Date.now() + 1000; Date.now() < end; ) request(); }
serve();
