package server

import (
	"crypto/sha256"
	"crypto/subtle"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// IsLoopback reports whether only this machine can reach l.
func IsLoopback(l net.Listener) bool {
	addr, ok := l.Addr().(*net.TCPAddr)
	return ok && addr.IP.IsLoopback()
}

// A guard decides who may call.
type guard struct {
	token   []byte // hashed, so that comparing does not give away its length; nil for none
	origins *http.CrossOriginProtection

	// A web page can point its own name at 127.0.0.1, and then counts as the same
	// origin. Only the Host header shows that.
	checksHost bool
	hosts      []string
}

func newGuard(c Config) *guard {
	g := &guard{origins: http.NewCrossOriginProtection(), hosts: c.Hosts}
	if c.Token != "" {
		g.token = hashToken(c.Token)
	}
	return g
}

func hashToken(token string) []byte {
	sum := sha256.Sum256([]byte(token))
	return sum[:]
}

func (g *guard) check(r *http.Request, public bool) error {
	if g.checksHost && !g.knows(r.Host) {
		return refuse(http.StatusForbidden, "the Host header does not name this machine; behind a proxy, use --allow-host or a token")
	}
	if g.origins.Check(r) != nil {
		return refuse(http.StatusForbidden, "pages from other sites may not call the service")
	}
	if g.token == nil || public {
		return nil
	}
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") || subtle.ConstantTimeCompare(hashToken(strings.TrimSpace(token)), g.token) != 1 {
		return refuse(http.StatusUnauthorized, "the token is missing or wrong; send the header Authorization: Bearer TOKEN")
	}
	return nil
}

// knows reports whether a host is one that no stranger's DNS can supply.
func (g *guard) knows(hostPort string) bool {
	host := (&url.URL{Host: hostPort}).Hostname()
	if _, err := netip.ParseAddr(host); err == nil || host == "" {
		return true
	}
	host = strings.TrimSuffix(strings.ToLower(host), ".")
	return host == "localhost" || strings.HasSuffix(host, ".localhost") ||
		slices.ContainsFunc(g.hosts, func(h string) bool { return strings.EqualFold(h, host) })
}
