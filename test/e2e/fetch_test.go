//go:build e2e

package e2e

import (
	"maps"
	"os"
	"path/filepath"

	"github.com/functionkustomize/function-kustomize/test/harness"
	"github.com/functionkustomize/function-kustomize/test/remotes"
)

func gitBaseAndChartArePacked(s scene) {
	const baseKey, chartKey = "configmap/from-git", "configmap/from-chart"
	server := remotes.Start(s.T)
	for _, version := range []string{"1.0.0", "2.0.0"} {
		server.Commit("org/app", "v"+version, map[string]string{
			"base/kustomization.yaml": "resources: [map.yaml]",
			"base/map.yaml":           "{apiVersion: v1, kind: ConfigMap, metadata: {name: from-git}, data: {version: " + version + "}}",
		})
		server.Release(map[string]string{
			"Chart.yaml":  "{apiVersion: v2, name: web, version: " + version + "}",
			"values.yaml": "{}",
			"templates/map.yaml": `{apiVersion: v1, kind: ConfigMap, metadata: {name: from-chart, namespace: {{ .Release.Namespace }} },
				data: {version: {{ .Chart.Version }}, host: web.{{ .Release.Namespace }}.svc}}`,
		})
	}
	original, err := os.ReadFile("testdata/fetched.yaml")
	s.must(err)
	file := s.write("fetched/composition.yaml", original)
	pack := func(version string) object {
		app := filepath.Join(filepath.Dir(file), "app")
		server.Write(app, map[string]string{"kustomization.yaml": "resources: ['$SERVER/org/app//base?ref=v" + version + "']\n" +
			"helmCharts: [{name: web, repo: $SERVER/charts, version: " + version + "}]"})
		s.tool(harness.Function, "pack", app, "--fetch", "--enable-helm", "--into", file)
		return s.read(file)
	}
	first, second := pack("1.0.0"), pack("2.0.0")
	server.Close() // The function needs nothing from it.

	c := s.create(first, s.example("lambda", "claim.yaml"))
	c.awaitReady()
	s.check("the versions", object{baseKey: "1.0.0", chartKey: "1.0.0"}, c.each("data.version"))
	s.check("the chart's namespace, which is the claim's", "web.shop.svc", c.resource(chartKey).text("data.host"))
	uids, annotations := c.each("metadata.uid"), c.each("metadata.annotations")

	maps.Copy(c.composition, second)
	s.apply(c.composition)
	s.await("the new versions", object{baseKey: "2.0.0", chartKey: "2.0.0"}, func() any { return c.each("data.version") })
	s.check("the UIDs", uids, c.each("metadata.uid"))
	s.check("the keys and origins", annotations, c.each("metadata.annotations"))
	c.remove()
}
