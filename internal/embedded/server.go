//go:build !noembed

package embedded

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"time"

	ui "github.com/temporalio/ui-server/v2/server"
	uiconfig "github.com/temporalio/ui-server/v2/server/config"
	"github.com/temporalio/ui-server/v2/server/server_options"
	"go.temporal.io/api/serviceerror"
	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/client"
	sdklog "go.temporal.io/sdk/log"
	"go.temporal.io/server/common/authorization"
	"go.temporal.io/server/common/cluster"
	"go.temporal.io/server/common/config"
	"go.temporal.io/server/common/dynamicconfig"
	"go.temporal.io/server/common/log"
	"go.temporal.io/server/common/membership/static"
	"go.temporal.io/server/common/metrics"
	"go.temporal.io/server/common/primitives"
	"go.temporal.io/server/temporal"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/countersign/countersign/internal/ports"
)

// retention is how long the UI shows a run that has ended. The application's database keeps it for good.
const retention = 30 * 24 * time.Hour

// startLimit replaces the server's 15 seconds, which it takes as twice MaxJoinDuration. After a crash
// a busy machine can need longer, and would fail on the same backlog at every start.
const startLimit = 10 * time.Minute

var settings = dynamicconfig.StaticClient{
	// It would call home.
	dynamicconfig.EnableServerVersionCheck.Key(): false,
	// A resubmit reuses its workflow id at once.
	dynamicconfig.WorkflowIdReuseMinimalInterval.Key():      time.Duration(0),
	dynamicconfig.MatchingNumTaskqueueReadPartitions.Key():  1,
	dynamicconfig.MatchingNumTaskqueueWritePartitions.Key(): 1,
	// A new namespace and its search attributes are used right after they are made.
	dynamicconfig.NamespaceCacheRefreshInterval.Key(): time.Second,
	// A deletion would wait for every task before its run's end, other deletions too, and back off for minutes.
	// That wait serves child workflows, and we have none.
	dynamicconfig.TransferProcessorEnsureCloseBeforeDelete.Key(): false,
	// With the default of 1, a shard's runs queue up behind each other's disk writes.
	dynamicconfig.ShardIOConcurrency.Key(): 8,
	// By default it keeps 128,000 runs. A limit in bytes can crash it: https://github.com/temporalio/temporal/pull/10549
	dynamicconfig.HistoryCacheHostLevelMaxSize.Key(): 4000,
}

// Start brings the schemas up to date, and runs the server and the UI. The ports must be free: the
// server exits the process if one is not.
func Start(ctx context.Context, options Options) (stop func(), err error) {
	// The server would take this variable as its own: it would trace every call it gets, or refuse to start.
	if err := os.Unsetenv("OTEL_TRACES_EXPORTER"); err != nil {
		return nil, err
	}
	logger := log.NewZapLogger(log.BuildZapLogger(log.Config{Level: "error", OutputFile: options.LogFile}))
	stores, err := prepareStores(ctx, options.DatabaseURL, logger)
	if err != nil {
		return nil, fmt.Errorf("cannot set up Temporal's databases: %w", err)
	}
	free, _, err := ports.Check(options.Port, 0, 0, 0, options.UIPort)
	if err != nil {
		return nil, err
	}
	address := ports.Loopback(options.Port)
	services, hosts := placeServices(free)
	server, err := temporal.NewServer(
		temporal.WithConfig(serverConfig(address, services, stores)),
		temporal.ForServices(temporal.DefaultServices),
		temporal.WithStaticHosts(hosts),
		temporal.WithDynamicConfigClient(settings),
		temporal.WithLogger(logger),
		temporal.WithCustomMetricsHandler(metrics.NoopMetricsHandler),
		temporal.WithAuthorizer(authorization.NewNoopAuthorizer()),
	)
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		return nil, fmt.Errorf("the embedded Temporal did not start (see %s): %w", options.LogFile, err)
	}
	if err := registerNamespace(ctx, address, options.Namespace); err != nil {
		_ = server.Stop()
		return nil, fmt.Errorf("cannot make the Temporal namespace %q: %w", options.Namespace, err)
	}
	pages := ui.NewServer(server_options.WithConfigProvider(&uiconfig.Config{
		TemporalGRPCAddress: address, Host: "127.0.0.1", Port: options.UIPort,
		EnableUI: true, DefaultNamespace: options.Namespace,
		// A reset would replay decisions that the database has taken already.
		WorkflowResetDisabled: true, DisableNewsFetch: true, HideLogs: true, CORS: uiconfig.CORS{CookieInsecure: true},
	}))
	go func() { _ = pages.Start() }()
	return func() {
		pages.Stop()
		_ = server.Stop()
	}, nil
}

// placeServices gives each service one of the ports, and the frontend the first.
func placeServices(free []int) (map[string]config.Service, map[primitives.ServiceName]static.Hosts) {
	names := []primitives.ServiceName{
		primitives.FrontendService, primitives.HistoryService, primitives.MatchingService, primitives.WorkerService,
	}
	services, hosts := map[string]config.Service{}, map[primitives.ServiceName]static.Hosts{}
	for i, name := range names {
		services[string(name)] = config.Service{RPC: config.RPC{GRPCPort: free[i], BindOnIP: "127.0.0.1"}}
		hosts[name] = static.SingleLocalHost(ports.Loopback(free[i]))
	}
	return services, hosts
}

func serverConfig(
	address string, services map[string]config.Service, stores map[string]config.DataStore,
) *config.Config {
	membership := config.Membership{BroadcastAddress: "127.0.0.1", MaxJoinDuration: startLimit / 2}
	active := cluster.ClusterInformation{Enabled: true, InitialFailoverVersion: 1, RPCAddress: address}
	return &config.Config{
		Global: config.Global{Membership: membership},
		Persistence: config.Persistence{
			DefaultStore: historyStore, VisibilityStore: visibilityStore, NumHistoryShards: 4, DataStores: stores,
		},
		Services:     services,
		PublicClient: config.PublicClient{HostPort: address},
		ClusterMetadata: &cluster.Config{
			FailoverVersionIncrement: 10, MasterClusterName: "active", CurrentClusterName: "active",
			ClusterInformation: map[string]cluster.ClusterInformation{"active": active},
		},
	}
}

func registerNamespace(ctx context.Context, address, name string) error {
	logger := sdklog.NewStructuredLogger(slog.Default())
	namespaces, err := client.NewNamespaceClient(client.Options{HostPort: address, Logger: logger})
	if err != nil {
		return err
	}
	defer namespaces.Close()
	err = namespaces.Register(ctx, &workflowservice.RegisterNamespaceRequest{
		Namespace: name, WorkflowExecutionRetentionPeriod: durationpb.New(retention),
	})
	if _, exists := errors.AsType[*serviceerror.NamespaceAlreadyExists](err); exists {
		return nil
	}
	return err
}
