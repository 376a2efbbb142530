import { DownloadOutlined } from "@ant-design/icons";
import { useMutation } from "@tanstack/react-query";
import { App, Button, type ButtonProps } from "antd";

export function DownloadButton({ get, ...look }: ButtonProps & { get: () => Promise<void> }) {
  const { message } = App.useApp();
  const fetching = useMutation({ mutationFn: get, onError: (error) => void message.error(error.message) });
  return (
    <Button
      icon={<DownloadOutlined aria-hidden />}
      loading={fetching.isPending}
      onClick={() => fetching.mutate()}
      {...look}
    />
  );
}
